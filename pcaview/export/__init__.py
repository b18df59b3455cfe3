"""Files made from a Snapshot."""
