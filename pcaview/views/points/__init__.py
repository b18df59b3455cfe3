"""The table's rows as points, and what is drawn with them."""
