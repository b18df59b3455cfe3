"""See the principal component analysis of any table, and take hold of it."""

__version__ = "1.0.0"
