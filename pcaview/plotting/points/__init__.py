"""The point layer: one marker for each row, or one image for millions of rows."""
