"""Answers to citations: citation records, Markdown and text reports, and provider responses."""

from .objects import as_input
from .reader import ANSWER_SUFFIXES, read_answers

__all__ = ["ANSWER_SUFFIXES", "as_input", "read_answers"]
