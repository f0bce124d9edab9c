"""Bot challenges. Real pages embed CAPTCHAs and write about them, so no sign counts on a page with much to say."""

import re

from .._model.snapshot import Snapshot
from .._text.patterns import pattern

# Old Cloudflare challenges hide kilobytes of arithmetic in their text.
_MARKUP_CHARACTERS = 8_000
_MARKUP_BYTES = 50_000
_WORDS_CHARACTERS = 2_000
_HEADLINE_CHARACTERS = 160
_PROSE_CHARACTERS = 600

_HEADERS = {"cf-mitigated": "Cloudflare", "x-amzn-waf-action": "AWS WAF", "x-vercel-mitigated": "Vercel"}
# Only what a vendor puts on the challenge itself, never the scripts that it adds to ordinary pages.
_MARKUP = {
    b"_cf_chl_opt": "Cloudflare",
    b"cf-browser-verification": "Cloudflare",
    b"__cf_chl_captcha_tk__=": "Cloudflare",
    b'id="anubis_challenge"': "Anubis",
    b'id="px-captcha"': "HUMAN",
    b"captcha-delivery.com/c": "DataDome",
    b"captcha-delivery.com/i": "DataDome",
    b"window.gokuProps": "AWS WAF",
    b"/errors/validateCaptcha": "Amazon",
    b"/_sec/verify?provider=": "Akamai",
    b"sucuri_cloudproxy_js": "Sucuri",
    b"/.well-known/sgcaptcha/": "SiteGround",
    b"/.well-known/ddos-guard/js-challenge": "DDoS-Guard",
}
_HUMAN = r"(?:that )?you(?: are|'re) (?:a )?(?:human|not a (?:ro)?bot)"
# Each is the whole of a title, of a part of one, or of a page's first line.
_HEADLINES = (
    r"just a moment|one moment,? please|attention required|one more step|pardon our interruption",
    r"access (?:to this (?:page|site) (?:has been |is )?)?(?:denied|blocked)|request (?:rejected|blocked)",
    r"(?:sorry, )?you(?: have|'ve) been blocked(?: by .*)?|too many requests|(?:403 )?forbidden",
    r"(?:human|bot|browser|security) (?:verification|check(?:point)?)(?: required)?|robot (?:check|or human)",
    r"vercel security checkpoint|client challenge|ddos-guard|radware (?:bot manager )?captcha(?: page)?",
    r"are you (?:a )?(?:human|robot|bot)|(?:checking|verifying) your (?:browser|connection)(?: before .*)?",
    rf"(?:please )?(?:verify(?:ing)?|confirm|prove|making sure|let us know) {_HUMAN}\b.*",
    r"(?:please )?(?:complete|solve) the (?:security check|captcha|challenge)\b.*",
    r"(?:sorry, )?we(?:'re| are) unable to (?:complete|process) your request",
    r"nur einen moment|einen moment bitte|zugriff verweigert|un instant|accès refusé|un momento|acceso denegado",
    r"um momento|ci siamo quasi|один момент|доступ ограничен|вы не робот|请稍候|安全验证|しばらくお待ちください",
)
# Each may begin any line.
_NOTICES = (
    r"checking (?:your browser before accessing|if the site connection is secure)",
    r"(?:please )?enable (?:javascript and cookies to continue|js and disable any ad blocker)",
    r"our systems have detected unusual traffic|request unsuccessful\. incapsula incident",
    r"press (?:&|and) hold to confirm|verifying you are human\. this may take",
    r"\S+ needs to review the security of your connection",
)
_HEADLINE = pattern("|".join(_HEADLINES))
_NOTICE = pattern("|".join(_NOTICES))


def challenge_header(snapshot: Snapshot) -> str | None:
    """The vendor whose response header says that this is a challenge, or None."""
    return next((_HEADERS[name] for name, _ in snapshot.headers if name in _HEADERS), None)


def challenge_markup(body: bytes, text: str) -> str | None:
    """The vendor whose challenge markup a short page has, or None. A page that shows the mark only writes about it."""
    if len(text) > _MARKUP_CHARACTERS or len(body) > _MARKUP_BYTES:
        return None
    return next((vendor for mark, vendor in _MARKUP.items() if mark in body and mark.decode() not in text), None)


def challenge_words(title: str, text: str) -> str | None:
    """The title or line by which a short page reads like a challenge, or None."""
    if len(text) > _WORDS_CHARACTERS:
        return None
    for line in headlines(title, text):
        if len(line) <= _HEADLINE_CHARACTERS and _HEADLINE.fullmatch(fold(line)):
            return line
    return next((line[:_HEADLINE_CHARACTERS] for line in body_lines(title, text) if _NOTICE.match(fold(line))), None)


def headlines(title: str, text: str, lines: int = 1) -> list[str]:
    """The parts of the title, and the first lines. Sites add their own name to a title: "Access denied | Example"."""
    return [*re.split(r" [|–—-] ", title[:_HEADLINE_CHARACTERS]), *body_lines(title, text)[:lines]]


def body_lines(title: str, text: str) -> list[str]:
    """The lines of a document's text, without the title that leads it."""
    return [line for line in map(str.strip, text.lstrip().removeprefix(title).splitlines()) if line]


def has_prose(text: str) -> bool:
    """Whether a page has paragraphs to read, and not only menus, headings and a notice."""
    return sum(len(line) for line in text.splitlines() if len(line) > _HEADLINE_CHARACTERS) > _PROSE_CHARACTERS


def fold(line: str) -> str:
    """A line as the tables of phrases spell it: "You’ve been blocked!" is "you've been blocked"."""
    return line.lower().replace("’", "'").strip(" .…!?。#*")
