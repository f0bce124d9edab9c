"""The terminal's shape for one finding of `markers` or `observations`."""

from collections.abc import Iterable

from .._model.statuses import Outcome
from .._render.terminal import fact, heading, paint, plain


def block(outcome: Outcome, code: str, message: str, where: str, facts: Iterable[tuple[str, str]], colour: bool) -> str:
    lines = [heading(outcome, [code], message, colour), f"  {paint('-->', 'frame', colour)} {plain(where)}"]
    return "\n".join(lines + [fact("  ", label, text, colour) for label, text in facts])


def page(blocks: Iterable[str], notes: Iterable[str], summary: str, outcome: Outcome, colour: bool) -> str:
    """The summary comes last, where a terminal leaves it in view."""
    ending = [*(f"{paint('note', 'bold', colour)}: {plain(note)}" for note in notes), paint(summary, outcome, colour)]
    return "\n\n".join([*filter(None, blocks), "\n".join(ending)]) + "\n"
