"""The second half of the course: where PCA misleads, and what it is used for."""
