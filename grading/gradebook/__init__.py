"""Students by assignments, on the page and in files."""
