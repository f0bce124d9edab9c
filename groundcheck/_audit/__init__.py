"""Tests a gate with honest and altered quotes, and a text extractor with a page's own sentences."""
