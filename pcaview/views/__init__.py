"""One file for each tab. `catalogue` lists them."""
