"""Checks that the path tracer wrote a sound PNG file that shows its scene."""

import struct
import sys
import zlib
from pathlib import Path

data = Path(sys.argv[1]).read_bytes()
assert data[:8] == b"\x89PNG\r\n\x1a\n"

chunks: dict[bytes, bytes] = {}
start = 8
while start < len(data):
    end = start + 8 + int.from_bytes(data[start:][:4], "big")
    body = data[start:end][4:]
    assert zlib.crc32(body) == int.from_bytes(data[end:][:4], "big")
    chunks[body[:4]] = body[4:]
    start = end + 4
assert list(chunks) == [b"IHDR", b"IDAT", b"IEND"]

width, height = struct.unpack_from(">II", chunks[b"IHDR"])
rows = zlib.decompress(chunks[b"IDAT"])
stride = 1 + 3 * width
assert len(rows) == height * stride


def colour(x: int, y: int) -> list[float]:
    """The mean of 8 x 8 pixels."""
    offsets = [(y + i // 8) * stride + 1 + 3 * (x + i % 8) for i in range(64)]
    return [sum(rows[at + channel] for at in offsets) / 64 for channel in range(3)]


red, green, blue = colour(120, 310)
assert green > 1.3 * max(red, blue), "no green sphere on the left"
red, green, blue = colour(780, 330)
assert red > 1.3 * max(green, blue), "no red sphere on the right"
