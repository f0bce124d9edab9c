import asyncio
import itertools
import threading
import time

from groundcheck._fetch.turns import RESERVED_TURNS, SHARED_TURNS, Turns
from groundcheck._model.snapshot import Purpose
from tests.support.network import fetch_all, in_turn
from tests.support.site import Site


def test_200_urls_use_the_whole_limit_and_never_more(site):
    """Each answer waits until 20 requests are in flight, so this ends in ten full rounds or not at all."""
    full_round = threading.Barrier(20, timeout=20)
    in_flight, counts, ports = set(), [], set()

    def answer(handler):
        in_flight.add(handler.path)
        counts.append(len(in_flight))
        ports.add(handler.client_address[1])
        full_round.wait()
        time.sleep(0.05)
        in_flight.remove(handler.path)
        handler.reply("ok")

    site.fallback = answer
    pages = fetch_all([site.url(f"/{n}") for n in range(200)], allow=[site.host], per_host=20)
    assert {page.body for page in pages} == {b"ok"}
    assert (max(counts), len(counts), len(ports)) == (20, 200, 20)


def test_waiting_for_a_turn_does_not_count_against_the_deadline(site):
    site.fallback = lambda handler: (time.sleep(0.1), handler.reply("ok"))
    pages = fetch_all([site.url(f"/{n}") for n in range(15)], allow=[site.host], per_host=1, timeout=1)
    assert {page.body for page in pages} == {b"ok"}


def test_a_stuck_host_does_not_hold_up_another(site):
    other_done = threading.Event()
    site.fallback = lambda handler: handler.reply("ok" if other_done.wait(20) else "starved")
    with Site() as other:
        other.routes["/last"] = lambda handler: (handler.reply("ok"), other_done.set())
        urls = [*(site.url(f"/{n}") for n in range(150)), other.url("/last")]
        pages = fetch_all(urls, allow=[site.host, other.host], per_host=100)
    assert {page.body for page in pages} == {b"ok"}


def test_stuck_hosts_leave_room_for_a_new_one_within_an_overall_limit():
    async def run():
        turns, started, go = Turns(per_host=4), [], asyncio.Event()

        async def hold(host):
            async with turns.take(host):
                started.append(host)
                await go.wait()

        hosts = [*(f"slow{n // 10}" for n in range(300)), *(f"new{n}" for n in range(100))]
        tasks = [asyncio.create_task(hold(host)) for host in hosts]
        await asyncio.sleep(0)
        assert "new0" in started
        assert len(started) == SHARED_TURNS + RESERVED_TURNS
        for task in tasks[::2]:
            task.cancel()
        go.set()
        await asyncio.wait_for(asyncio.gather(*tasks[1::2]), 20)

    asyncio.run(run())


def test_archive_look_ups_keep_to_their_rate(site):
    url, times = in_turn(site, "/cdx/search/cdx", {"body": "[]"})
    urls = [f"{url}?url={n}" for n in range(4)]
    began = time.monotonic()
    fetch_all(urls, archive_url=site.url(), archive_per_minute=300, purpose=Purpose.ARCHIVE_INDEX)
    assert len(times) == 4
    assert all(at - began >= 0.199 * n for at, n in zip(times, itertools.count()))
