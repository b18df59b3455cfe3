"""Light editing of the table: making the edits, and applying them."""
