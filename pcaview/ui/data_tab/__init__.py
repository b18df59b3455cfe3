"""The tab that shows the table."""
