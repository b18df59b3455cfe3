"""The pictures. `catalogue` lists those that fill a tab."""
