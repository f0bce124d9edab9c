"""Check that cited links are real and that quoted words are on the page."""
