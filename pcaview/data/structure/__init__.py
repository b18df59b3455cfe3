"""Finds the header, the rows of data and the role of each column."""
