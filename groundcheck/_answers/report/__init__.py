"""Markdown and text reports.

Each step hides what it has understood behind filler of the same length, so an offset means the same in every step:
blocks and code, links, reference entries, markers, quotations, and last the ties between quotations and citations.
"""
