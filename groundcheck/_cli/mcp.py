"""Serve the gate to an agent over MCP, on standard input and output: tools that read sources and check citations."""

import argparse

from .._api.checker import Checker
from .._model.inputs import Input, InputError
from .options import add_check_options, config_from, require_extra, sources_from


def configure(parser: argparse.ArgumentParser) -> None:
    add_check_options(parser)


def run(args: argparse.Namespace) -> int:
    require_extra("mcp", "mcp")
    Input.from_stdin()  # refuses a closed one
    if "-" in args.sources:
        raise InputError("standard input carries the protocol, so --sources must name a file or folder")
    config, sources = config_from(args), sources_from(args)
    from .._serve.mcp import create_server

    with Checker(config) as checker:
        create_server(checker, sources).run("stdio")
    return 0
