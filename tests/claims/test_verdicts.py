"""Claims against small pages. Every page and claim here is made up."""

import pytest

import groundcheck
from groundcheck._claims import ClaimPage, combine
from groundcheck._extract import extract_document
from groundcheck._match import Gate


def page_of(text, content_type="text/plain"):
    return ClaimPage(Gate(extract_document(text, content_type)))


def verdict(claim, *pages, content_type="text/plain"):
    return combine([page and page_of(page, content_type).hold(claim) for page in pages])


def summary(result):
    """The status, then each lacking particular, with what the page says in its place."""
    lacking = [f"{each.text} > {each.page_says}" if each.page_says else each.text for each in result.lacking]
    return "; ".join([result.status.value, *lacking])


FILING = """Kelp Marine Inc. builds ferries in Tromsø and Leith. As of September 28, 2024, the Company had approximately
164,000 full-time equivalent employees. Revenue rose 12.4% to $1.2 billion in fiscal 2024. Operating income was $310
million. The yard in Leith delivered 40 ferries and the yard in Tromsø delivered 25 ferries. The longest ferry measures
120 metres. Free cash flow was −$45 million. The board did not approve the merger with Wrack Holdings. Mina Ito chairs
the audit committee. She called the year "a steady climb". The fleet burns 30–40 tonnes of fuel on a crossing. The
World Shipping Council audited the fleet on 01/02/2024. Two thirds of the crews are trained as medics."""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("It employs 164,000 people.", "located"),
        ("It employs 864,000 people.", "misstated; 864,000 > 164,000"),
        ("Kelp Marine has 864,000 employees.", "misstated; 864,000 > 164,000"),
        ("Kelp Marine has about 160,000 employees.", "located"),
        ("Kelp Marine has more than 150,000 employees.", "located"),
        ("Kelp Marine has more than 200,000 employees.", "misstated; 200,000 > 164,000"),
        ("Kelp Marine has 164k full-time employees.[3]", "located"),
        ("Kelp Marine has 9,000 part-time employees.", "unconfirmed; 9,000"),
        ("In 2019 the company had 90,000 employees.", "unconfirmed; 2019; 90,000"),
        ("Revenue rose to US$1,200 million in 2024.", "located"),
        ("Revenue rose 12 per cent, to 1.2bn dollars.", "located"),
        ("Revenue rose 21.4% to $1.2 billion.", "misstated; 21.4% > 12.4%"),
        ("Revenue rose 12.4% to $1.2 million.", "misstated; $1.2 million > $1.2 billion"),
        ("Revenue rose 12.4% to €1.2 billion.", "misstated; €1.2 billion > $1.2 billion"),
        ("Revenue rose 12.4% to €1.1 billion.", "unconfirmed; €1.1 billion"),
        ("Revenue rose 12.4% to $310 million.", "misstated; $310 million > $1.2 billion"),
        ("Revenue rose 12.4% to $1.2 billion in fiscal 2021.", "misstated; 2021 > 2024"),
        ("Net income was $250 million.", "unconfirmed; $250 million"),
        ("The yard in Leith delivered forty ferries.", "located"),
        ("The yard in Leith delivered 25 ferries.", "unconfirmed; 25"),
        ("The yards delivered 65 ferries.", "unconfirmed; 65"),
        ("The yard in Bergen delivered 12 ferries.", "unconfirmed; Bergen; 12"),
        ("The longest ferry measures 394 feet.", "located"),
        ("The longest ferry measures 120 feet.", "misstated; 120 feet > 120 metres"),
        ("Free cash flow was $45 million.", "misstated; $45 million > −$45 million"),
        ("Free cash flow was a negative $45 million.", "located"),
        ("The board approved the merger with Wrack Holdings.", "misstated; approved > not approve"),
        ("The board didn't approve the merger with Wrack Holdings.", "located"),
        ("The board never approved the merger with Wrack Holdings.", "located"),
        ("The board declined to approve the merger with Wrack Holdings.", "located"),
        ("Mina Ito does not chair the audit committee.", "misstated; not chair > chairs"),
        ("Ito chairs the audit committee.", "located"),
        ("Olga Berg chairs the audit committee.", "unconfirmed; Olga Berg"),
        ("The audit committee is chaired by Olga Berg.", "unconfirmed; Olga Berg"),
        ("Wrack Holdings chairs the audit committee.", "unconfirmed; Wrack Holdings"),
        ('Ito called the year "a steady climb".', "located"),
        ('Ito called the year "a steady fall".', "unconfirmed; a steady fall"),
        ("The fleet burns between 30 and 40 tonnes of fuel on a crossing.", "located"),
        ("The fleet burns 30 to 90 tonnes of fuel on a crossing.", "misstated; 90 tonnes > 40 tonnes"),
        ("The fleet burns 35 tonnes of fuel on a crossing.", "unconfirmed; 35 tonnes"),
        ("The WSC audited the fleet on 1 February 2024.", "located"),
        ("The WSC audited the fleet on January 2, 2024.", "located"),
        ("The WSC audited the fleet on 5 March 2024.", "unconfirmed; 5 March 2024"),
        ("The company had 164,000 employees on 28 September 2024.", "located"),
        (
            "The company had 164,000 employees on 18 September 2024.",
            "misstated; 18 September 2024 > September 28, 2024",
        ),
        ("About 67% of the crews are trained as medics.", "located"),
        ("Penguins huddle to keep warm.", "unconfirmed"),
        ("", "unconfirmed"),
    ],
)
def test_a_filing(claim, expected):
    assert summary(verdict(claim, FILING)) == expected


GERMAN = "Die Werft beschäftigt 1.234 Mitarbeiter. Der Umsatz stieg am 3. Mai 2023 auf 4,5 Mrd. Euro. Das ist viel."
FRENCH = "Le chantier emploie 164 000 salariés. Le chiffre d'affaires a atteint 3,2 milliards d'euros en 2023."
SPANISH = "El astillero emplea a 1.500 personas. La fábrica abrió el 5 de mayo de 2021 con treinta y dos máquinas."
CHINESE = "该船厂拥有员工16.4万人。2023年3月5日，船厂营业收入达到1.2亿元。董事会没有批准合并计划。"
JAPANESE = "造船所の従業員は16万4000人です。2024年2月1日に新しい工場が完成しました。売上高は1億2000万円でした。"


@pytest.mark.parametrize(
    ("page", "claim", "expected"),
    [
        (GERMAN, "Die Werft beschäftigt 1234 Mitarbeiter.", "located"),
        (GERMAN, "Die Werft beschäftigt 7.234 Mitarbeiter.", "misstated; 7.234 > 1.234"),
        (GERMAN, "Der Umsatz stieg auf 4.500 Millionen Euro.", "located"),
        (GERMAN, "Der Umsatz stieg auf 5,4 Milliarden Euro.", "misstated; 5,4 Milliarden Euro > 4,5 Mrd. Euro"),
        (FRENCH, "Le chantier emploie environ 160 000 salariés.", "located"),
        (FRENCH, "Le chantier emploie 864 000 salariés.", "misstated; 864 000 > 164 000"),
        (SPANISH, "La fábrica abrió el 5 de mayo de 2021 con 32 máquinas.", "located"),
        (SPANISH, "La fábrica abrió el 5 de junio de 2021.", "misstated; 5 de junio de 2021 > 5 de mayo de 2021"),
        (CHINESE, "船厂拥有员工164,000人。", "located"),
        (CHINESE, "船厂有员工86.4万人。", "misstated; 86.4万 > 16.4万"),
        (CHINESE, "船厂营业收入为12000万元。", "located"),
        (CHINESE, "董事会批准了合并计划。", "misstated; 批准 > 没有批准"),
        (JAPANESE, "造船所の従業員は約16万人だ。", "located"),
        (JAPANESE, "売上高は3億円だった。", "misstated; 3億円 > 1億2000万円"),
        (JAPANESE, "新工場は2024年3月1日に完成した。", "misstated; 2024年3月1日 > 2024年2月1日"),
        ("The yard has 1.234 welders on its books.", "The yard has 1,234 welders on its books.", "unconfirmed; 1,234"),
    ],
)
def test_other_languages(page, claim, expected):
    assert summary(verdict(claim, page)) == expected


@pytest.mark.parametrize(
    ("page", "claim", "lacking"),
    [
        (GERMAN, "The yard has a staff of 1,234, and its sales were €4.5 billion on 3 May 2023.", []),
        (CHINESE, "The yard employs 164,000 people.", []),
        (JAPANESE, "The yard employs 864,000 people.", ["864,000"]),
    ],
)
def test_a_claim_in_another_language_than_its_page_is_excused(page, claim, lacking):
    result = verdict(claim, page)
    assert (result.status, result.translated) == ("unconfirmed", True)
    assert [each.text for each in result.lacking] == lacking


def test_a_loan_or_a_name_is_not_another_language():
    assert not page_of(FILING).is_foreign("La Paz de facto")
    assert page_of(FILING).is_foreign("le conseil a refusé la fusion avec les autres")


CAPTION = "Results by year (in millions, except per share)"
ROWS = [
    ["", "2024", "2023"],
    ["Net sales", "$ 9,410", "$ 8,275"],
    ["Net income", "612", "(48)"],
    ["Per share", "1.53", "0.12"],
]
TABLES = {
    "html": f"<p>{CAPTION}</p><table>"
    + "".join("<tr><td>" + "<td>".join(row).replace("$ ", "$<td>") for row in ROWS)
    + "</table>",
    "markdown": f"{CAPTION}\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 3, *ROWS[1:]]),
    "aligned": f"{CAPTION}\n" + "\n".join("".join(cell.ljust(14) for cell in row) for row in ROWS),
    "tabs": f"{CAPTION}\n" + "\n".join("\t".join(row) for row in ROWS),
    "single spaces": f"{CAPTION}\n" + "\n".join(" ".join(row).strip() for row in ROWS),
}


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize(
    ("claim", "status", "correction"),
    [
        ("Net sales were $9.41 billion in 2024.", "located", None),
        ("Net sales in 2023 were about $8.3bn.", "located", None),
        ("Net income was $612 million in 2024.", "located", None),
        ("Net income per share was $1.53 in 2024.", "located", None),
        ("Net income in 2023 was a loss of $48 million.", "located", None),
        ("Net income was $812 million in 2024.", "misstated", "$612 million"),
        ("Net sales were $8,275 million in 2024.", "misstated", "$9,410 million"),
        ("Net sales were $612 million in 2024.", "misstated", "$9,410 million"),
        ("Net sales were $7,000 million in 2019.", "unconfirmed", None),
        ("Net sales rose $1,135 million in 2024.", "unconfirmed", None),
    ],
)
def test_a_cell_takes_its_heads_and_its_scale(layout, claim, status, correction):
    result = verdict(claim, TABLES[layout], content_type="text/html" if layout == "html" else "text/plain")
    assert result.status == status
    assert next((each.correction for each in result.lacking), None) == correction


def test_an_article_with_falsified_words_is_not_located():
    page = "The council voted to widen the harbour road. Traders welcomed the plan and expect higher takings."
    assert verdict("The council voted to widen the harbour road.", page).status == "located"
    assert verdict("The senate refused to narrow the harbour tunnel.", page).status == "unconfirmed"
    assert verdict("Traders condemned the plan and fear lower takings.", page).status == "unconfirmed"


def test_sources_count_together():
    claim = "The pier is 300 metres long and opened in 1911."
    length, opening = "The pier is 300 metres long.", "The pier opened in 1911."
    assert verdict(claim, length).status == "unconfirmed"
    together = verdict(claim, length, opening)
    assert together.status == "located"
    assert {each.source for each in together.passages} == {0, 1}


def test_a_source_that_agrees_outweighs_one_that_differs():
    claim, other = "The pier is 300 metres long.", "The pier is 450 metres long."
    assert verdict(claim, other).status == "misstated"
    assert verdict(claim, other, claim).status == "located"


def test_what_was_not_read_is_no_accusation():
    assert verdict("The pier is 300 metres long.", None).status == "unchecked"
    assert verdict("The pier is 300 metres long.", "The pier is 450 metres long.", None).status == "unconfirmed"


def test_hidden_text_is_neither_read_nor_shown():
    html = "<p>The pier is <del>300</del> 450 metres long.<span hidden>The pier is 300 metres long.</span></p>"
    result = verdict("The pier is 300 metres long.", html, content_type="text/html")
    assert summary(result) == "misstated; 300 metres > 450 metres"
    shown = result.passages[0].passage
    assert "300" not in shown.before + shown.text + shown.after


def test_spans_point_at_the_claim_and_the_page():
    claim = "It employs **864,000** people.[12]"
    result = verdict(claim, FILING)
    (figure,), passage = result.lacking, result.passages[0].passage
    assert claim[figure.start : figure.end] == "864,000"
    assert FILING[figure.page_start : figure.page_end] == figure.correction == "164,000"
    assert FILING[passage.start : passage.end] == passage.text
    assert passage.text.startswith("As of") and passage.text.endswith("employees.")


def test_the_end_of_a_very_long_claim_does_not_pass_unread():
    assert verdict("The pier is long. " * 400 + "It is 9 km long.", "The pier is long.").status == "unconfirmed"


def test_search_gives_the_best_passages_first():
    assert (
        page_of(FILING).search("who chairs the audit committee?", 2)[0].text == "Mina Ito chairs\nthe audit committee."
    )
    assert page_of(FILING).search("penguins") == []


NEWS = """The gale hit the coast on Monday, killing 14 people and injuring more than 200. Winds reached 150 km/h.
Unemployment fell to 3.9% in March from 4.1% in February. One in five adults sails. Mortality was 8.1% in the treatment
group and 11.6% in the placebo group. The model scores 28.4 on the English-German task. It was trained for 3.5 days on
eight machines. Kelpco acquired the startup in 2014 for $500 million. Tidal 3.11 is 25% faster than its forerunner."""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The gale killed 41 people.", "misstated; 41 > 14"),
        ("The gale killed 200 people.", "unconfirmed; 200"),
        ("The gale injured 250 people.", "unconfirmed; 250"),
        ("Winds reached 93 mph.", "located"),
        ("Unemployment was 4.1% in February.", "located"),
        ("Unemployment fell to 4.1% in March.", "unconfirmed; 4.1%"),
        ("Unemployment fell to 3.9% in April.", "misstated; April > March"),
        ("Unemployment fell by 0.2 percentage points in March.", "unconfirmed; 0.2 percentage points"),
        ("20% of adults sail.", "located"),
        ("Mortality was 11.6% with placebo and 8.1% with treatment.", "located"),
        ("Mortality was 11.6% in the treatment group.", "unconfirmed; 11.6%"),
        ("The model scores 41.8 on the English-French task.", "unconfirmed; 41.8; English-French"),
        ("It was trained on 8 machines for 84 hours.", "located"),
        ("Wrackco acquired the startup in 2014 for $500 million.", "unconfirmed; Wrackco"),
        ("Kelpco acquired the startup for half a billion dollars.", "located"),
        ("Tidal 3.12 is 25% faster than its forerunner.", "unconfirmed; 3.12"),
        ("Unemployment dropped to 3.9% in March.", "located"),
        ("Unemployment fell to 4.1% from 3.9%.", "unconfirmed; 4.1%; 3.9%"),
        ("Unemployment rose to 3.9% in March.", "unconfirmed; rose"),
    ],
)
def test_news_and_papers(claim, expected):
    assert summary(verdict(claim, NEWS)) == expected


def test_a_page_too_long_to_index_accuses_nobody(monkeypatch):
    monkeypatch.setattr("groundcheck._claims.index.MAX_INDEXED_CHARACTERS", 60)
    page = {"url": "https://mill.example/", "text": "The mill employs 420 people.\n\n" + "It is old. " * 9}
    records = [{"url": page["url"], "claim": f"The mill employs {count} people."} for count in (420, 920)]
    assert [claim.claim_status for claim in groundcheck.check(records, [page]).claims] == ["located", "unchecked"]


RELEASE = """<p>The parser was rewritten for speed in release v3.11.40 of the interpreter.<span hidden> 3.11.7</span>
<p>At the close of the year the yard had 119,105,093 shares of common stock outstanding."""


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The parser was rewritten for speed in release 3.11.40.", "located"),
        ("The parser was rewritten for speed in release 3.11.4.", "unconfirmed; 3.11.4"),
        ("The parser was rewritten for speed in release 3.11.7.", "unconfirmed; 3.11.7"),
        ("The yard had 119,105,093 shares of common stock outstanding.", "located"),
        ("The yard had 1119,105,093 shares of common stock outstanding.", "unconfirmed; 1119,105,093"),
        ("The yard had 119,105,09 shares of common stock outstanding.", "unconfirmed; 119,105,09"),
    ],
)
def test_digits_that_make_no_number_must_be_on_the_page_as_they_are(claim, expected):
    assert summary(verdict(claim, RELEASE, content_type="text/html")) == expected


@pytest.mark.parametrize(
    ("page", "content_type"),
    [
        ("The parser has version 3.11.4.<sup><a href='#note'>12</a></sup>", "text/html"),
        ("The parser has version 3\\.11\\.4.", "text/markdown"),
        ("name,build,version,size\nparser,7,3.11.4,25\n", "text/csv"),
        ("The parser has version 3.11.4.2.", "text/plain"),
    ],
)
def test_a_version_is_found_however_the_page_sets_it(page, content_type):
    assert summary(verdict("The parser has version 3.11.4.", page, content_type=content_type)) == "located"


@pytest.mark.parametrize("digits", ["on days 1,8,15", "on 12.03.24", "at sizes 64,128,256,1024", "twice.1,2,3"])
def test_lists_dates_and_citation_numbers_are_no_versions(digits):
    page = "The clinic gave the dose twice, on days 1, 8 and 15 from 12 March 2024, at sizes 64, 128, 256, 1024."
    assert verdict(f"The clinic gave the dose {digits}", page).lacking == ()


def test_a_copy_of_the_page_is_not_misstated_where_its_numbers_run_together():
    page = "<p>Kelp Marine Leith harbour register 4<p>250k"
    claim = "Kelp Marine Leith harbour register 4 250k"
    assert verdict(claim, page, content_type="text/html").status == "unconfirmed"
