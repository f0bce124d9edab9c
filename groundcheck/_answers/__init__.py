"""Answers to citations: citation records, Markdown and text reports, and provider responses."""

from .objects import as_input
from .reader import ANSWER_SUFFIXES, read_answers
from .report.blocks import mask_code
from .report.quotations import find_quotations

__all__ = ["ANSWER_SUFFIXES", "as_input", "find_quotations", "mask_code", "read_answers"]
