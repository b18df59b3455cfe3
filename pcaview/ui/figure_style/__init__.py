"""Editing how the figure looks, from its own parts and in a dialog."""
