"""Groups of digits that make no number or date. A page must have them just as the claim does."""

from collections.abc import Iterator
from itertools import accumulate

from .._model.claim import ParticularKind
from .._text.patterns import pattern

_IN_A_CLAIM = pattern(
    r"""(?x) (?<!\d) (?:
        (?!\d++\.0\d) \d++ (?:\.\d++){2,7}+                    # a version or an address: 3.11.4, and no date: 12.03.24
      | (?P<figure> (?=\d++(?:,\d++)?,\d{3}(?!\d)) \d++ (?:,\d++){2,7}+ )    # a digit too many or too few: 1119,105,093
    )"""
)
# A space is what is left of a Markdown escape, or stands after a comma in a list.
_ON_A_PAGE = pattern(r"(?<!\d)\d++(?:[ ]?\.\d++){2,7}+"), pattern(r"(?<!\d)\d++(?:,[ ]?\d++){2,7}+")
_GROUP = pattern(r"[.,]?\d+")


def digit_groups_claimed(claim: str) -> Iterator[tuple[ParticularKind, int, int]]:
    """Each one's kind and place. Some may be well-formed numbers or dates, which the caller knows."""
    for digits in _IN_A_CLAIM.finditer(claim):
        yield "figure" if digits["figure"] else "name", *digits.span()


def digit_groups_on(page: str) -> set[str]:
    """Each, and each beginning of one: section 5.2.2.7 lies in section 5.2.2.

    >>> sorted(digit_groups_on("Release 3.11.4."))
    ['3', '3.11', '3.11.4']
    """
    written = {digits.replace(" ", "") for groups in _ON_A_PAGE for digits in groups.findall(page)}
    return {beginning for digits in written for beginning in accumulate(_GROUP.findall(digits))}
