"""A second reading of a page, which says what is on it without asking the gate or the extractor under test.

It shares only the HTML parser, the decoder and PDFium with them. Where honest readers could differ, it abstains.
"""

from .pieces import Kind, Piece
from .reading import Reading, letters, read_html, read_pdf, read_text
from .sentences import Sentence

__all__ = ["Kind", "Piece", "Reading", "Sentence", "letters", "read_html", "read_pdf", "read_text"]
