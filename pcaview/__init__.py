"""See the principal component analysis of any table, and take hold of it."""

__version__ = "2.0.0.dev0"
