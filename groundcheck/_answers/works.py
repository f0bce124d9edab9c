"""The references that records give as fields: a title or an identifier."""

from dataclasses import replace

from .._model.citation import Citation
from .._model.reference import Reference
from .._model.statuses import LinkStatus
from .._model.urls import page_url
from .._records import Record
from .._records.works import reference_in
from .fields import FieldNames, citations_of, name_in, quotes_of


def citations_and_reference(record: Record, layout: FieldNames) -> tuple[list[Citation], Reference | None]:
    """A record with no page and no quote is a reference alone: the registries answer for its DOI."""
    url = name_in(record.fields, layout.url)
    reference = reference_in(record, url if url and page_url(url) else None)
    if reference is None:
        return citations_of(record, layout), None
    if layout.id and isinstance(own_id := record.fields[layout.id[0]], str | int):
        reference = replace(reference, key=str(own_id) or None)
    has_quote = any(quotes_of(record, layout))
    has_page = url or name_in(record.fields, layout.source_id)
    if not (has_page or has_quote):
        return [], reference
    if has_page or name_in(record.fields, layout.url_or_id):
        return [replace(citation, reference=reference) for citation in citations_of(record, layout)], reference
    # Its quote can be sought only in the work's open text.
    nowhere = Citation(id=reference.key, place=record.place, dangling=LinkStatus.UNRESOLVED, reference=reference)
    return [replace(nowhere, quote=quote) for quote in quotes_of(record, layout)], reference
