"""Clustering, nonlinear embeddings and prediction, on scikit-learn."""
