from groundcheck._answers import as_input, read_answers
from groundcheck._model.inputs import Input
from groundcheck._sources import load_sources

A, B, C = (f"https://{name}.example/page" for name in "abc")
WORDS = "the tide turns twice a day"
LIST = f"\n\n## References\n\n[1] {A} - Tides\n[2] {B} - Moons\n[3] {C} - Winds\n"


def read(answer, sources=None, *, name=None, trust=False):
    source = Input(name, answer.encode()) if name else as_input(answer)
    return list(read_answers(source, load_sources(sources), trust_embedded=trust))


def one(answer, sources=None, **options):
    (only,) = read(answer, sources, **options)
    return only


def target(citation):
    return str(citation.dangling) if citation.dangling else citation.url or citation.source_id


def targets(answer, sources=None, **options):
    return [target(citation) for citation in one(answer, sources, **options).citations]


def marked(answer, sources=None):
    """What the markers lead to, without the entries that nothing cites."""
    return [target(citation) for citation in one(answer, sources).citations if citation.marker]


def quotes(answer, sources=None, **options):
    citations = one(answer, sources, **options).citations
    return [(citation.quote, target(citation), citation.tie) for citation in citations if citation.quote is not None]
