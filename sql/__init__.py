"""Numbered migrations. A file with a dialect in its name runs on that database alone."""
