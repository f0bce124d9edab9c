"""Frozen values, statuses, settings and URL identity. Imports nothing else of the package."""
