"""Two common gates to test with `groundcheck mutate --gate`."""

import re

from rapidfuzz import fuzz


def text_of(html: str) -> str:
    return " ".join(re.sub(r"<[^>]+>", "", html).split())


def substring(html: str, quote: str) -> bool:
    return " ".join(quote.split()) in text_of(html)


def fuzzy(html: str, quote: str) -> bool:
    return fuzz.partial_ratio(quote, text_of(html)) >= 90
