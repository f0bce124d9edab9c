"""`<meta http-equiv="refresh">`, where it stands for a redirect."""

import re

from .._model.urls import join_url, request_url

_HEAD_BYTES = 32_768
# A page with this little text has nothing to offer but the way on.
_STUB_CHARACTERS = 500
_STUB_DELAY = 30
# A full page that waits longer is meant to be read first.
_PAGE_DELAY = 5

_HINT = re.compile(rb"http-equiv\s*=\s*[\"']?refresh", re.IGNORECASE)
_CONTENT = re.compile(r"([0-9]{1,9})[0-9.]*+[\s;,]++(?:url\s*+=\s*+)?(.+)", re.IGNORECASE | re.DOTALL)


def refresh_target(url: str, content_type: str | None, body: bytes) -> str | None:
    head = body[:_HEAD_BYTES]
    if "html" not in (content_type or "html").lower() or not _HINT.search(head):
        return None
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(head.decode("utf-8", "replace"))
    selector = 'meta[http-equiv="refresh" i]'
    anywhere = [node.attributes.get("content") for node in tree.css(selector)]
    tree.strip_tags(["script", "style", "noscript"])
    stub = len(body) <= _HEAD_BYTES and len("".join(tree.text().split())) < _STUB_CHARACTERS
    # On a full page, a refresh in <noscript> leads away from the text to "please enable JavaScript".
    contents = anywhere if stub else [node.attributes.get("content") for node in tree.css(selector)]
    match = _CONTENT.fullmatch((contents[0] or "").strip()) if contents else None
    if not match or int(match[1]) > (_STUB_DELAY if stub else _PAGE_DELAY):
        return None
    target = join_url(url, match[2].strip("\"'"))
    return target if target and request_url(target) not in (None, url) else None
