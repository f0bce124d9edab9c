"""Has the judge read a claim, and holds its evidence to the gate."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

from .._claims.judge import excerpts, is_open_to_a_judge, located_by, read_reply
from .._claims.particulars import MAX_CLAIM_LENGTH
from .._match import Gate
from .._model.claim import ClaimStatus, SourcePassage
from .._model.judge import judge_request
from .._model.snapshot import Snapshot
from .._model.statuses import QuoteStatus
from .claim_sources import ClaimSource, WeighedClaim
from .context import RunContext
from .store import PageStore

_MAX_SOURCES = 5  # that one question shows


class ClaimJudge:
    def __init__(self, run: RunContext) -> None:
        self._web = run.web
        self._pages = run.pages
        # A claim keeps its parsed pages until its reply has come.
        self._turns = asyncio.Semaphore(run.config.per_host)

    async def rule(self, claim: str, weighed: WeighedClaim) -> WeighedClaim:
        """`weighed` has the rules' verdict. The judge is asked only where its reply could change that."""
        # The rules read no further, so a figure beyond that would go unchecked.
        if len(claim) > MAX_CLAIM_LENGTH or not is_open_to_a_judge(weighed.verdict):
            return weighed
        async with self._turns:
            gates = await self._gates(weighed.sources)
            passages = await asyncio.to_thread(_shown, gates, weighed.sources)
            snapshot = await self._web.get(judge_request(claim, passages))
            if not snapshot.succeeded:
                return weighed._replace(opinion="failed", fault=snapshot.detail)
            return await asyncio.to_thread(_ruling, snapshot.body.decode(errors="replace"), weighed, gates)

    async def _gates(self, sources: Sequence[ClaimSource]) -> dict[int, Gate]:
        """Of the sources that have most of the claim's words, by their places in `sources`."""
        carried = {at: len(source.evidence.carried) for at, source in enumerate(sources) if source.evidence}
        gates = {}
        for at in sorted(carried, key=lambda at: -carried[at])[:_MAX_SOURCES]:
            source = sources[at]
            assert source.target and source.reading
            gates[at] = await self._pages.in_thread(partial(_gate_among, source.reading.sha256), source.target)
        return gates


def _gate_among(sha256: str | None, store: PageStore, chunks: Sequence[Snapshot]) -> Gate:
    return store.gate(next(chunk for chunk in chunks if chunk.sha256() == sha256))


def _shown(gates: Mapping[int, Gate], sources: Sequence[ClaimSource]) -> list[str]:
    found = {at: source.evidence.passages for at, source in enumerate(sources) if source.evidence}
    return [excerpt for at, gate in gates.items() for excerpt in excerpts(gate.document, found[at])]


def _ruling(text: str, weighed: WeighedClaim, gates: Mapping[int, Gate]) -> WeighedClaim:
    reply = read_reply(text)
    if reply is None:
        return weighed._replace(opinion="failed", fault='its reply does not say whether the claim is "supported"')
    if not reply.supported:
        return weighed._replace(verdict=weighed.verdict._replace(status=ClaimStatus.UNCONFIRMED), opinion="unsupported")
    found = [_verified(quote, gates) for quote in reply.evidence] if reply.has_evidence else []
    if not found or None in found:
        return weighed._replace(opinion="unverified")
    return weighed._replace(verdict=located_by(list(filter(None, found)), weighed.verdict), opinion="supported")


def _verified(quote: str, gates: Mapping[int, Gate]) -> SourcePassage | None:
    for source, gate in gates.items():
        match = gate.find(quote, explain=False)
        if match.status is QuoteStatus.VERIFIED and match.passage:
            return SourcePassage(source, match.passage)
    return None
