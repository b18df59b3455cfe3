"""Opening, saving, exporting and autosave."""
