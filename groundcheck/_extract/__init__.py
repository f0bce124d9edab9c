"""Bytes to a document. No network, and no guess at "main content"."""

from .decoding import decode
from .reading import MAX_PAGE_BYTES, extract_document

__all__ = ["MAX_PAGE_BYTES", "decode", "extract_document"]
