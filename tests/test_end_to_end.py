"""The main job, through the command: pages in the shapes of the four default sites, served on loopback."""

import json

WIKI_SHAPED = r"""<!DOCTYPE html><html><head><meta charset="UTF-8"><title>Tide mill - Encyclopedia</title></head><body>
<nav><a href="/">Main page</a></nav><h1 id="firstHeading"><span class="mw-page-title-main">Tide mill</span></h1>
<div class="mw-parser-output">
<p>A <b>tide mill</b> stores the <a href="/wiki/Flood_tide">flood tide</a> behind a dam.<sup id="cite_ref-1"
class="reference"><a href="#cite_note-1"><span class="cite-bracket">[</span>1<span
class="cite-bracket">]</span></a></sup> It grinds only on the ebb.<sup class="reference"><a
href="#cite_note-2"><span class="cite-bracket">[</span>2<span
class="cite-bracket">]</span></a></sup></p>
<p>The pond at Saltby covers <span typeof="mw:Transclusion"
data-mw='{"parts":[{"template":{"target":{"wt":"convert"},
"params":{"1":{"wt":"<b>3</b> > 2"}}}}]}'>3&#160;hectares</span> and fills twice a day.</p>
<div class="mw-heading"><h2 id="Power">Power</h2><span class="mw-editsection"><span
class="mw-editsection-bracket">[</span><a
href="/w/index.php?action=edit">edit</a><span class="mw-editsection-bracket">]</span></span></div>
<p>The stored energy grows with the head <span class="mwe-math-element"><span class="mwe-math-mathml-inline"
style="display: none;"><math alttext="{\displaystyle h}"><semantics><mrow><mi>h</mi></mrow><annotation
encoding="application/x-tex">{\displaystyle h}</annotation></semantics></math></span><img src="/h.svg"
class="mwe-math-fallback-image-inline" aria-hidden="true" alt="{\displaystyle h}"></span> and with the pond's area.</p>
<p>Millers worked at night when the tide required it,<sup class="noprint Inline-Template">[<i><a
href="/wiki/Citation_needed"><span>citation needed</span></a></i>]</sup> and slept by day.</p>
</div></body></html>"""

MDN_SHAPED = """<!doctype html><html><head><meta charset="utf-8"><title>Tide: level() method - Web APIs</title>
<script>window.state = {"summary": "<p>not text</p>"}</script></head><body><main><article>
<h1>Tide: level() method</h1>
<p>The <strong><code>level()</code></strong> method of the <a href="/Tide"><code>Tide</code></a> interface returns a
<a href="/Promise"><code>Promise</code></a> that resolves with the height in metres.</p>
<div class="notecard note"><p><strong>Note:</strong> This feature isn’t available in “private” windows.</p></div>
<dl><dt id="station"><a href="#station"><code>station</code></a> <span class="badge optional">Optional</span></dt>
<dd><p>The name of a gauge, as given by a <code>&lt;tide-gauge&gt;</code> element.</p></dd></dl>
<ul><li>Calls made in the same second share one reading.</li></ul>
</article></main></body></html>"""

SPHINX_SHAPED = """<!DOCTYPE html><html><head><meta charset="utf-8" /><title>tides &#8212; Tide tables</title></head>
<body><div class="body" role="main"><section id="module-tides">
<h1><code class="xref py py-mod"><span class="pre">tides</span></code> — Predict high water<a class="headerlink"
href="#module-tides" title="Link to this heading">¶</a></h1>
<dl class="py function"><dt class="sig sig-object py" id="tides.predict"><span class="sig-prename"><span
class="pre">tides.</span></span><span class="sig-name"><span class="pre">predict</span></span><span
class="sig-paren">(</span><em class="sig-param"><span class="pre">port</span></em>, <em class="sig-param"><span
class="pre">days</span><span class="o">=</span><span class="default_value">7</span></em><span
class="sig-paren">)</span><a class="headerlink" href="#tides.predict">¶</a></dt>
<dd><p>Return a <a class="reference internal"
href="#list"><code class="xref"><span class="pre">list</span></code></a> of
high waters for <em>port</em>, earliest
first. If <em>days</em> is negative, <a href="#ValueError"><code><span class="pre">ValueError</span></code></a> is
raised.</p>
<p>Heights are measured from chart datum <a class="footnote-reference brackets" href="#f1" role="doc-noteref"><span
class="fn-bracket">[</span>1<span class="fn-bracket">]</span></a> and never from mean sea level.</p></dd></dl>
</section></div></body></html>"""

RFC_SHAPED = """<!DOCTYPE html><html><head><title>RFC 99001 - Tide Gauge Protocol</title></head><body><pre>
<span class="h2"><a class="selflink" id="section-3" href="#section-3">3</a>.  Readings</span>

   A gauge MUST NOT send more than one reading per second.  A receiver
   that sees a malformed reading SHOULD discard it, as described in
   <a href="#section-5.2">Section 5.2</a>.  Readings travel on a well-
   known port [<a href="./rfc99000" title="&quot;Ports&quot;">RFC99000</a>].

   When a gauge restarts, it announces itself and then waits for



<span class="grey">Harbour                      Standards Track                    [Page 4]</span></pre>
<hr class="noprint"/><pre class="newpage"><span id="page-5"></span>
<span class="grey"><a href="./rfc99001">RFC 99001</a>            Tide Gauge Protocol            March 2021</span>


   an acknowledgement before sending any reading.
</pre></body></html>"""

QUOTES = {
    ("/wiki/Tide_mill", WIKI_SHAPED): [
        "A tide mill stores the flood tide behind a dam.[1] It grinds only on the ebb.[2]",
        "A tide mill stores the flood tide behind a dam. It grinds only on the ebb.",
        "The pond at Saltby covers 3 hectares and fills twice a day.",
        "The stored energy grows with the head h and with the pond's area.",
        "Millers worked at night when the tide required it, and slept by day.",
        "it grinds only on the ebb",
    ],
    ("/en-US/docs/Web/API/Tide/level", MDN_SHAPED): [
        "The level() method of the Tide interface returns a Promise that resolves with the height in metres.",
        'Note: This feature isn\'t available in "private" windows.',
        "The name of a gauge, as given by a <tide-gauge> element.",
        "Calls made in the same second share one reading.",
    ],
    ("/3/library/tides.html", SPHINX_SHAPED): [
        "tides.predict(port, days=7)",
        "Return a list of high waters for port, earliest first.",
        "If days is negative, `ValueError` is raised.",
        "Heights are measured from chart datum and never from mean sea level.",
    ],
    ("/doc/html/rfc99001", RFC_SHAPED): [
        "A gauge MUST NOT send more than one reading per second.",
        "A receiver that sees a malformed reading SHOULD discard it, as described in Section 5.2.",
        "Readings travel on a well-known port [RFC99000].",
        "When a gauge restarts, it announces itself and then waits for an acknowledgement before sending any reading.",
    ],
}
NEVER_ARCHIVED = [
    "/wiki/Lunar_tide_mill",
    "/wiki/Saltby_pond_disaster",
    "/en-US/docs/Web/API/Tide/reverse",
    "/3/library/moon.html",
    "/3/library/removed-to-home.html",
    "/doc/html/rfc99999",
]
ARCHIVED = ["/wiki/Ebb_mill", "/en-US/docs/Web/API/Tide/depth", "/3/library/oldtides.html", "/doc/html/draft-tide-00"]


def test_honest_quotes_verify_and_only_never_archived_links_are_fabricated(cli, site, archive, tmp_path):
    honest = [{"url": site.add(*page), "quote": quote} for page, quotes in QUOTES.items() for quote in quotes]
    site.add("/3/", "<h1>Tide tables</h1><p>Welcome to the manual.</p>")
    site.add("/3/library/removed-to-home.html", status=302, headers={"Location": "/3/"})
    for path in ARCHIVED:
        archive.capture(site.url(path), "<p>This page once existed.</p>")
    broken = [{"url": site.url(path)} for path in NEVER_ARCHIVED + ARCHIVED]
    (tmp_path / "citations.json").write_text(json.dumps(honest + broken))
    (tmp_path / "allowlist.toml").write_text(f'allow = ["{site.host}"]\n{archive.settings}')

    done = cli("check", "citations.json", "--format", "json")

    findings = json.loads(done.stdout)["findings"]
    assert [(finding["link_status"], finding["quote_status"]) for finding in findings[:18]] == [("ok", "verified")] * 18
    assert [finding["link_status"] for finding in findings[18:]] == ["fabricated"] * 6 + ["dead"] * 4
    assert done.returncode == 1
    assert [site.requests.count(path) for path, _ in QUOTES] == [1, 1, 1, 1]
    assert sorted(archive.lookups) == sorted(record["url"] for record in broken)
    assert cli("check", "citations.json", "--format", "json").stdout == done.stdout
