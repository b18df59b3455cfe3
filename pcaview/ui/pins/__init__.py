"""Pinned views: making and arranging them, and the page that shows them as slides."""
