"""Undoes a body's Content-Encoding: gzip, deflate, Brotli or zstd.

HTTP clients and warcio return a cut-off body as if it were whole, and let a small one grow without bound. Here a body
comes out whole and within its limit, or `InflateError` is raised.
"""

import zlib
from typing import TypeAlias

GZIP_MAGIC = b"\x1f\x8b"

# Any other name is ignored, as browsers do: servers put `utf-8` and `none` here.
_CODINGS = ("gzip", "x-gzip", "deflate", "br", "zstd", "compress", "x-compress")
_MAX_LAYERS = 4
# zstandard takes no limit, so it is fed this many bytes at a time. They can grow to about 8 MB.
_ZSTD_STEP = 256


class InflateError(Exception):
    """The compressed data is damaged."""


class CutOff(InflateError):
    """It ends too early."""


class TooLarge(InflateError):
    """It inflates to more than the limit."""


class Inflater:
    """Takes a body in chunks of any size. `limit` bounds what comes out of each layer of compression."""

    def __init__(self, content_encoding: str, limit: int) -> None:
        names = reversed(content_encoding.lower().replace(",", " ").split())
        self._layers = [_Layer(name, limit) for name in names if name in _CODINGS]
        self._limit = limit
        self._body = bytearray()
        if len(self._layers) > _MAX_LAYERS:
            raise InflateError

    @property
    def is_compressed(self) -> bool:
        return bool(self._layers)

    def feed(self, chunk: bytes) -> None:
        for layer in self._layers:
            chunk = layer.feed(chunk)
        self._body += chunk
        if len(self._body) > self._limit:
            raise TooLarge

    def finish(self) -> bytes:
        if any(layer.unfinished for layer in self._layers):
            raise CutOff
        return bytes(self._body)


# One compressed stream. The other two have the interface of zlib's decompressor.
_Stream: TypeAlias = "zlib._Decompress | _Brotli | _Zstd"


class _Layer:
    """One coding. gzip and zstd may have several streams, one after another."""

    def __init__(self, coding: str, limit: int) -> None:
        self._coding = coding
        self._room = limit
        self._stream: _Stream | None = None
        self._pending = b""

    @property
    def unfinished(self) -> bool:
        if self._stream is None:
            return bool(self._pending)
        return not self._stream.eof or self._pending == GZIP_MAGIC[:1]

    def feed(self, chunk: bytes) -> bytes:
        output = bytearray()
        self._pending += chunk
        while self._pending and (stream := self._current_stream()):
            try:
                output += stream.decompress(self._pending, self._room + 1 - len(output))
            except Exception as error:  # each library has a class of its own
                raise InflateError from error
            if len(output) > self._room:
                raise TooLarge
            self._pending = stream.unused_data
        self._room -= len(output)
        return bytes(output)

    def _current_stream(self) -> "_Stream | None":
        """The stream that the pending bytes belong to. None while that cannot be told, and for padding."""
        if self._stream and not self._stream.eof:
            return self._stream
        start = self._pending[:2]
        if self._coding in ("br", "zstd"):
            self._stream = _Brotli() if self._coding == "br" else _Zstd()
        elif len(start) < 2:
            return None
        elif start == GZIP_MAGIC:
            self._stream = zlib.decompressobj(zlib.MAX_WBITS | 16)
        elif self._stream:
            self._pending = b"\0\0"  # padding after the last stream, and so is all that follows
            return None
        else:
            # Servers mix up gzip, zlib and raw deflate, so the first bytes decide (RFC 1950).
            has_zlib_header = start[0] & 0x0F == zlib.DEFLATED and int.from_bytes(start) % 31 == 0
            self._stream = zlib.decompressobj(zlib.MAX_WBITS if has_zlib_header else -zlib.MAX_WBITS)
        return self._stream


class _Brotli:
    eof, unused_data = False, b""

    def __init__(self) -> None:
        import brotli

        self._inner = brotli.Decompressor()

    def decompress(self, data: bytes, max_length: int) -> bytes:
        output: bytes = self._inner.process(data, output_buffer_limit=max_length)
        self.eof = self._inner.is_finished()
        return output


class _Zstd:
    eof, unused_data = False, b""

    def __init__(self) -> None:
        import zstandard

        self._inner = zstandard.ZstdDecompressor().decompressobj()

    def decompress(self, data: bytes, max_length: int) -> bytes:
        output, end = bytearray(), 0
        while end < len(data) and len(output) < max_length and not self._inner.eof:
            output += self._inner.decompress(data[end : end + _ZSTD_STEP])
            end += _ZSTD_STEP
        self.eof, self.unused_data = self._inner.eof, self._inner.unused_data + data[end:]
        return bytes(output)
