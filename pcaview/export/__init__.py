"""Files made from a Frame."""
