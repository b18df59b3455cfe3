"""A plot with its ViewBox and axes, and the range that it shows."""
