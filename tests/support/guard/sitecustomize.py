"""Refuses any contact beyond loopback. On PYTHONPATH, it guards the tests' subprocesses too."""

import ipaddress
import os
import sys


def _is_loopback(host):
    if isinstance(host, bytes):
        host = host.decode()
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in (None, "", "localhost")


def _audit(event, args):
    if event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    else:
        return
    if not _is_loopback(host):
        # The log fails the test even where the code under test swallows the error.
        with open(os.environ["LOOPBACK_GUARD_LOG"], "a", encoding="utf-8") as log:
            log.write(f"{event} {host}\n")
        raise PermissionError(f"tests may contact only loopback, not {host}")


if "LOOPBACK_GUARD_LOG" in os.environ:
    sys.addaudithook(_audit)
