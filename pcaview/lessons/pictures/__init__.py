"""The pictures that several lessons draw, with large marks and large type."""
