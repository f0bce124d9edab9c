"""JavaScript's regular expression literals, strings and replacements, in Python's terms."""

import re

LITERAL = r"/(?P<body>(?:[^\\/\[\n]|\\.|\[(?:[^\\\]\n]|\\.)*+\])++)/(?P<flags>[a-z]*+)"
STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`)"""

_FLAGS = {"g": 0, "u": 0, "d": 0, "i": re.IGNORECASE, "s": re.DOTALL, "m": re.MULTILINE}
_ESCAPE = r"\\u\{[0-9a-fA-F]+\}|\\k<\w+>|\\c[A-Za-z]|\\."
_TOKEN = re.compile(rf"\[(?:[^\\\]]|\\.)*\]|{_ESCAPE}|\(\?<(?![=!])|\{{,|[$.]")
_IN_CLASS = re.compile(rf"\\[dws]-|-\\[dws]|{_ESCAPE}|[\[&|~]")
# In JavaScript these know only ASCII.
_CLASS_MEMBERS = {r"\d": "0-9", r"\w": "A-Za-z0-9_", r"\s": r"\s\ufeff"}
_TOKENS = {
    **{rf"\{letter}": rf"(?a:\{letter})" for letter in "bBdDwW"},
    "[^]": r"[\s\S]",
    "[]": "(?!)",
    "(?<": "(?P<",
    "{,": r"\{,",
}
_STRING_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "v": "\v", "0": "\0"}
_REFERENCE = re.compile(r"\$(?:[$&]|\d\d?|<\w+>)|\\")


def compile_literal(body: str, flags: str) -> re.Pattern[str]:
    """Raises `re.error`."""
    if unknown := set(flags) - _FLAGS.keys():
        raise re.error(f"the flag {min(unknown)} is not supported")
    by_flags = {"$": "$" if "m" in flags else r"\Z", ".": "." if "s" in flags else r"[^\n\r\u2028\u2029]"}

    def translated(token: re.Match[str]) -> str:
        if known := (_TOKENS | by_flags).get(token[0]):
            return known
        return "[" + _IN_CLASS.sub(_class_member, token[0][1:]) if token[0][0] == "[" else _escape(token[0])

    return re.compile(_TOKEN.sub(translated, body), sum(_FLAGS[flag] for flag in set(flags)))


def _class_member(token: re.Match[str]) -> str:
    if members := _CLASS_MEMBERS.get(token[0].strip("-")):
        # Beside a class, a dash is no range.
        return r"\-" * token[0].startswith("-") + members + r"\-" * token[0].endswith("-")
    return _escape(token[0]) if token[0][0] == "\\" else "\\" + token[0]


def _escape(escape: str) -> str:
    letter = escape[1]
    if letter in "pP":
        raise re.error(r"\p{...} is not supported; run the JavaScript itself with --command")
    if len(escape) > 2 and letter == "u":
        return rf"\U{int(escape[3:-1], 16):08x}"
    if len(escape) > 2:
        return f"(?P={escape[3:-1]})" if letter == "k" else rf"\x{ord(escape[2]) % 32:02x}"
    return letter if letter.isalpha() and letter not in "bdDfnrsStuvwWx" else escape


def string_value(literal: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        return _CONTROLS.get(escape[4], escape[4]) if escape[4] else chr(int(escape[escape.lastindex or 0], 16))

    return _STRING_ESCAPE.sub(unescaped, literal[1:-1])


def template(replacement: str, pattern: re.Pattern[str]) -> str:
    """A `$` that names no group stands for itself."""

    def translated(reference: re.Match[str]) -> str:
        name = reference[0][1:].strip("<>")
        if name in pattern.groupindex or (name.isdecimal() and 0 < int(name) <= pattern.groups):
            return rf"\g<{name}>"
        if name.isdecimal() and 0 < int(name[0]) <= pattern.groups:
            return rf"\g<{name[0]}>{name[1:]}"
        return {"$$": "$", "$&": r"\g<0>", "\\": r"\\"}.get(reference[0], reference[0])

    return _REFERENCE.sub(translated, replacement)
