"""Holds a cited sentence against the pages that it cites. Documents in, a verdict out; no model and no network.

1. `index` cuts a page, once, into `stretches` (sentences, and the rows that `tables` finds) and notes their `terms`.
   A row is read in full, as a `statement`, only when a claim comes near it.
2. `particulars` reads the claim: its terms, figures, dates, names and quotations.
3. `ranking` finds the stretches that share most with the claim, and `page` holds each particular against them:
   `placing` does figures and dates, with `agreement`, `contradiction` and `derived`; `digit_groups`, `names`,
   `negation` and `opposites` do the rest.
4. `verdict` combines the `Evidence` of a claim's sources, and decides whether they carry its wording.

Invariants:

- `misstated` needs a passage that says the same thing, and shows what differs. Any doubt gives `unconfirmed`.
- Hidden text is neither read nor shown.
- Indexing is linear in the page's length. After that a claim's cost does not grow with the page.
"""

from .page import ClaimPage
from .particulars import has_figure
from .verdict import Evidence, combine

__all__ = ["ClaimPage", "Evidence", "combine", "has_figure"]
