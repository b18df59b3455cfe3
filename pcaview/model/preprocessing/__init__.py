"""The steps between a table's cells and the fit."""
