"""Statistics that follow from a fit."""
