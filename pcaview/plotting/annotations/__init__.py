"""Text, arrows and controls. They are placed in pixels, and a zoom does not scale them."""
