"""The first half of the course: what PCA does, and how to read its results."""
