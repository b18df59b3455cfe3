"""Plots and base classes that views are made of."""
