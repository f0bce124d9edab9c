"""Quote to match: one exact search, under the named rules of `_model.rules`. Similarity only explains a failure."""

from .fragments import quote_url, text_directives
from .gate import MAX_QUOTE_LENGTH, Gate

__all__ = ["MAX_QUOTE_LENGTH", "Gate", "quote_url", "text_directives"]
