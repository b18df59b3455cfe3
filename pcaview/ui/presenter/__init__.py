"""Lessons in the window, and presenter mode."""
