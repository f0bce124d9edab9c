"""Numbers in text, each under one spelling."""

import re
import unicodedata

# A hyphen is a sign only where nothing but a space or an opening bracket stands before it.
_NUMBER = re.compile(
    r"(?P<sign>(?<![^\s(=\[])[-−])?"
    r"(?P<digits>\d{1,3}(?:[,\u202f\u2009\xa0]\d{3})++(?!\d)(?:\.\d+)?|\d++(?:[.,·]\d+)*+|(?<![^\s(=<>-])\.\d+)"
)
_THOUSANDS = re.compile(r"[,\u202f\u2009\xa0](?=\d{3}(?!\d))")
_IDLE_ZEROS = re.compile(r"\A0+(?=\d)|(?<=\d)\.00?\Z")


def numbers_in(text: str, *, in_names: bool = True) -> dict[str, str]:
    """Each value, and how it was first written. `in_names` takes in the digits of words such as CO2."""
    found: dict[str, str] = {}
    for match in _NUMBER.finditer(text):
        before = text[match.start() - 1 : match.start()]
        if in_names or not (before.islower() or before.isupper() or before == "_"):
            found.setdefault("-" * bool(match["sign"]) + _value(match["digits"]), match[0])
    return found


def _value(digits: str) -> str:
    plain = _THOUSANDS.sub("", digits).replace("·", ".")
    if not plain.isascii():
        plain = "".join(str(unicodedata.decimal(char, char)) for char in plain)
    return _IDLE_ZEROS.sub("", f"0{plain}")
