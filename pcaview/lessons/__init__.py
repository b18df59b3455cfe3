"""The lessons: one file each, of steps that drive the ordinary views."""
