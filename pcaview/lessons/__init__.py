"""The course. A lesson is a file of code here, and a file of text in `resources/lessons/`."""
