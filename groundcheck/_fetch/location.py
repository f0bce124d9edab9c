"""Where the disk cache lives unless the user names a folder."""

from pathlib import Path


def default_cache_dir() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("groundcheck", appauthor=False)
