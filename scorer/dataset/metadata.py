"""Stripping a picture file of all but its pixels, without encoding it again.

Only the parts that a decoder needs are kept. So EXIF, XMP, IPTC, comments, thumbnails and the video that a
phone appends to a photo all go, and so does whatever else cameras may write in future.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from scorer.errors import InputError

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PNG_PIXEL_CHUNKS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"}
JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"
JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")  # any that ends a run of compressed pixels
START_OF_SCAN, APP0, APP14 = 0xDA, 0xE0, 0xEE
JFIF_BYTES, ADOBE_BYTES = 12, 12  # of these two headers, which say how the colours are coded


def read_without_metadata(path: Path) -> bytes:
    """Read a JPEG or a PNG. One that has no metadata comes back byte for byte."""
    data = path.read_bytes()
    if data.startswith(PNG_SIGNATURE):
        return PNG_SIGNATURE + b"".join(_png_chunks(data))
    if data.startswith(JPEG_START):
        return JPEG_START + b"".join(_jpeg_segments(data)) + JPEG_END
    raise InputError(f"{path} is damaged", "picture_damaged", name=path.stem)


def _png_chunks(data: bytes) -> Iterator[bytes]:
    start, kind = len(PNG_SIGNATURE), b""
    while start < len(data) and kind != b"IEND":
        kind = data[start + 4 : start + 8]
        end = start + 12 + int.from_bytes(data[start : start + 4])  # with its length, kind and checksum
        if kind in PNG_PIXEL_CHUNKS:
            yield data[start:end]
        start = end


def _jpeg_segments(data: bytes) -> Iterator[bytes]:
    marker = JPEG_MARKER.search(data, len(JPEG_START))
    while marker and marker[0] != JPEG_END:
        kind, start = marker[0][1], marker.end()
        end = start + int.from_bytes(data[start : start + 2])
        body, marker = data[start + 2 : end], JPEG_MARKER.search(data, end)
        if kind == START_OF_SCAN:
            yield _segment(kind, body) + data[end : marker.start() if marker else None]
        elif kind < APP0:
            yield _segment(kind, body)
        elif kind == APP0 and body.startswith(b"JFIF\0"):
            yield _segment(kind, body[:JFIF_BYTES] + bytes(2))  # its thumbnail gets the size 0 × 0
        elif kind == APP14 and body.startswith(b"Adobe"):
            yield _segment(kind, body[:ADOBE_BYTES])


def _segment(kind: int, body: bytes) -> bytes:
    return bytes([0xFF, kind]) + (len(body) + 2).to_bytes(2) + body
