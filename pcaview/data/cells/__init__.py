"""Decides what each cell holds: a number, a missing value or text."""
