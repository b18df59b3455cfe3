"""From files and samples to a Table."""
