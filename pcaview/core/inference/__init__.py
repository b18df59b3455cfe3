"""Tests and intervals by resampling. All are seeded."""
