"""Kinds of plot that several views use."""
