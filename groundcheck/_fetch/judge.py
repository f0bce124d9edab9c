"""Puts questions to the judge that the user named. A reply's snapshot holds the judge's text and nothing else."""

import asyncio
import inspect
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from .._model.config import Config
from .._model.judge import CALLERS_LOOP, JudgeFunction
from .._model.snapshot import Failure, FetchError, Origin, Request, Snapshot
from .breaker import Breaker
from .chat import ChatEndpoint, Send


class JudgeService:
    def __init__(self, config: Config, send: Send) -> None:
        assert config.judge is not None
        self._ask: Callable[[bytes], Awaitable[str]]
        if isinstance(config.judge, str):
            self._ask = ChatEndpoint(config.judge, config.judge_model, send).ask
        else:
            self._ask = partial(_call, config.judge, config.timeout)
        self._turns = asyncio.Semaphore(config.per_host)
        self._breaker = Breaker()

    async def get(self, request: Request) -> Snapshot:
        url = request.url
        try:
            async with self._turns:
                with self._breaker.guard():
                    text = await self._ask(request.body)
        except FetchError as fault:
            return Snapshot(url, url, failure=fault.failure, detail=fault.detail, origin=Origin.JUDGE)
        return Snapshot(url, url, 200, "text/plain; charset=utf-8", text.encode(errors="replace"), origin=Origin.JUDGE)


async def _call(function: JudgeFunction, timeout: float, question: bytes) -> str:
    """What the user's function returns, as the text that a model would have given."""
    asked = json.loads(question)
    try:
        async with asyncio.timeout(timeout):
            reply = await asyncio.to_thread(function, asked["claim"], asked["passages"])
            if inspect.isawaitable(reply):
                loop = CALLERS_LOOP.get() or asyncio.get_running_loop()
                reply = await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(_awaited(reply), loop))
        if isinstance(reply, str):
            return reply
        return json.dumps(dict(reply) if isinstance(reply, Mapping) else {"supported": reply})
    except TimeoutError:
        raise FetchError(Failure.TIMEOUT, "no whole answer came within the timeout") from None
    except Exception as error:
        # Its words may hold a key, so they go to the log only for a user who asks, and never to a report.
        logging.getLogger("groundcheck").debug("the judge raised", exc_info=True)
        raise FetchError(Failure.CONNECTION, f"it raised {type(error).__name__}") from None


async def _awaited(reply: Awaitable[object]) -> object:
    return await reply
