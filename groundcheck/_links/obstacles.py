"""What stands before every page of a site, real or not: a sign-in form, an age check, an outage.

A made-up path meets it too, so it looks like a soft 404. These signs are weak, and only ever withhold an accusation.
"""

import re
from itertools import product
from urllib.parse import unquote

from .._model.statuses import LinkStatus
from .._model.urls import url_parts
from .._text.patterns import pattern
from .walls import fold, headlines

Obstacle = tuple[LinkStatus, str]  # the status that it gives a link, and what to call it

# On a longer page, a sign-in box or a notice is a part of the furniture.
_PAGE_CHARACTERS = 2_000

_FORMS = {
    rb"(?i)<input\s[^<>]{0,300}type=[\"']?password": "a sign-in form",
    rb"g-recaptcha|h-captcha|cf-turnstile|frc-captcha": "a CAPTCHA",
}
# Sought in folded text, as in "log in to continue" or "down for maintenance".
_NOTICES = {
    (LinkStatus.BLOCKED, "a sign-in page"): r"(?:sign|log) ?in (?:is required|required|to (?:continue|view|read))",
    (LinkStatus.BLOCKED, "a consent page"): (
        r"before you continue|cookies (?:are|must be) (?:required|disabled|enabled)"
        r"|(?:accept|allow|enable) (?:\w+ )?cookies to (?:continue|use|view)"
    ),
    (LinkStatus.BLOCKED, "an age check"): (
        r"\bage (?:check|gate|verification)|(?:confirm|verify) your age|are you (?:over |at least )?(?:18|21)\b"
    ),
    (LinkStatus.BLOCKED, "a notice that it is closed to this region"): (
        r"(?:not |n't |un)available (?:in|from) (?:your (?:region|country|location|area)|(?:most )?europe)"
    ),
    (LinkStatus.BLOCKED, "a demand for another browser"): r"unsupported browser|browser is (?:not |un)supported",
    (LinkStatus.UNREACHABLE, "a notice of an outage"): (
        r"(?:down for|under|undergoing|scheduled) maintenance|maintenance mode|be (?:right )?back (?:soon|shortly)"
        r"|server error|bad gateway|database (?:connection|error)|wartungsarbeiten|en maintenance|en mantenimiento"
        r"|(?:service|site|server) (?:is )?(?:temporarily |currently )?unavailable"
    ),
}
_NOT_FOUND_HEADLINE = pattern(  # the whole of "404: page not found"
    r"""
    (?: (?:oops|sorry) \W+ )?
    (?: (?: (?:error|http)\ )? 404 \b .{0,40}
      | (?: (?:page|file|article)\ )? not\ found (?: \W+ 404 \W* )?
      | (?: th(?:e|is|at)\ )? page\ .{0,40} (?:n't|not)\ (?: be\ found | exist )
      | we\ c(?:an|ould)\ ? (?:'t|n't|not)\ find\ th(?:e|is|at)\ page .{0,40}
      | seite\ nicht\ gefunden | page\ introuvable | página\ no\ encontrada | 页面不存在 | ページが見つかりません
    )
    """,
    re.VERBOSE,
)
_OUTAGE_HEADLINE = pattern(  # the whole of "502 bad gateway"
    r"(?:(?:error |http )?5\d\d\W+)?"
    r"(?:bad gateway|gateway time-?out|internal server error|service (?:\w+ )?unavailable)"
)
_WAY_BACK = pattern(  # "lang=en&return_to=/report"
    r"""
    (?:^|&)
    (?: next | continue | goto | (?:return|redirect|callback) [-_]? (?:to|ur[il]|path)? )  # the parameter's name
    = ([^&]+)                                                                             # where it leads back to
    """,
    re.VERBOSE | re.IGNORECASE,
)


def form_in(body: bytes, text: str) -> str | None:
    """What to call the password form or CAPTCHA on a short page, or None."""
    if len(text) > _PAGE_CHARACTERS:
        return None
    return next((form for markup, form in _FORMS.items() if re.search(markup, body)), None)


def notice_in(title: str, text: str) -> Obstacle | None:
    """The obstacle that a short page's text, or a long page's title, tells of."""
    words = fold(text if 0 < len(text) <= _PAGE_CHARACTERS else title)
    return next((obstacle for obstacle, notice in _NOTICES.items() if re.search(notice, words)), None)


def error_headline(title: str, text: str) -> str | None:
    """The title or first line by which a short page says that it is an error page, or that its server failed."""
    if len(text) > _PAGE_CHARACTERS:
        return None
    candidates = product((_NOT_FOUND_HEADLINE, _OUTAGE_HEADLINE), headlines(title, text))
    return next((line for wording, line in candidates if wording.fullmatch(fold(line))), None)


def promises_return(cited: str, final: str) -> bool:
    """Whether a redirect names the way back, as `/gate?next=/report` does. This sign holds in any language."""
    path = unquote(url_parts(cited).path)
    return cited != final and any(path in unquote(back) for back in _WAY_BACK.findall(url_parts(final).query))
