"""Network cameras: MJPEG over HTTP, RTSP, a snapshot address, and whatever else FFmpeg reads."""

import os
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import islice

import av
import certifi
from av.container import InputContainer

from scorer.capture.address import ESCAPE_ADVICE, StreamAddress
from scorer.capture.feed import SILENT_SECONDS, Pictures
from scorer.capture.ffmpeg import Decoder, open_container
from scorer.capture.frames import SAMPLES_A_SECOND
from scorer.errors import InputError
from scorer.pixels import Image

TIMEOUT_SECONDS = 5.0
# By default FFmpeg studies a stream for five seconds, and then lags by as much.
LOW_DELAY = {"analyzeduration": "100000", "fpsprobesize": "0", "rtsp_transport": "tcp"}
_CERTIFICATE_ADVICE = (
    "its certificate may not be trusted. For a camera of your own, use its address on your network, "
    "or name its certificate in SSL_CERT_FILE"
)


class StreamFailedError(InputError):
    def __init__(self, address: StreamAddress, cause: str) -> None:
        super().__init__(f"{address.label}: {cause}", "stream_failed", name=address.label)


def connect_stream(address: StreamAddress) -> Pictures:
    return _pictures(_open(address), address)


def _tls_options(address: StreamAddress) -> dict[str, str]:
    """Cameras and phone apps sign their own certificates, so those on the home network are not checked."""
    if address.is_local:
        return {"tls_verify": "0"}
    # PyAV's GnuTLS looks for authorities only where the system that built it kept them.
    return {"tls_verify": "1", "ca_file": os.environ.get("SSL_CERT_FILE") or certifi.where()}


def _open(address: StreamAddress) -> InputContainer:
    try:
        container = open_container(address.url, LOW_DELAY | _tls_options(address), TIMEOUT_SECONDS)
    except av.FFmpegError as error:
        # FFmpeg has only its plainest error for a certificate that it refuses.
        checked = address.url.startswith(("https", "rtsps")) and not address.is_local
        advice = [ESCAPE_ADVICE] * address.ambiguous + [_CERTIFICATE_ADVICE] * checked
        raise StreamFailedError(
            address, "; ".join([f"cannot open the stream ({error.strerror})", *advice])
        ) from None
    with ExitStack() as refusing:
        refusing.enter_context(container)
        if not container.streams.video or not (stream := container.streams.video[0]).codec_context:
            raise StreamFailedError(address, "the stream has no video")
        if not stream.codec_context.width:  # not known yet, or over the limit: decoding raises if so
            with suppress(av.FFmpegError):
                list(Decoder(stream).frames(islice(container.demux(stream), 1)))
        refusing.pop_all()
    return container


def _pictures(container: InputContainer, address: StreamAddress) -> Pictures:
    if (yield from _decoded(container, address)) == 1:
        yield from _snapshots(address)


def _snapshots(address: StreamAddress) -> Pictures:
    """Ask again and again for an address that gives one picture. A request that fails is a dropped frame."""
    asked_at = answered_at = time.monotonic()
    while time.monotonic() - answered_at < SILENT_SECONDS:
        time.sleep(max(asked_at + 1 / SAMPLES_A_SECOND - time.monotonic(), 0))
        asked_at = time.monotonic()
        with suppress(StreamFailedError):
            if (yield from _decoded(_open(address), address)):
                answered_at = time.monotonic()


def _decoded(container: InputContainer, address: StreamAddress) -> Generator[Callable[[], Image], None, int]:
    """Yield the pictures of one connection, and return how many they were."""
    count = 0
    with container:
        decoder = Decoder(container.streams.video[0])
        try:
            for _, frame in decoder.frames(container.demux(video=0)):
                count += 1
                yield partial(decoder.picture, frame)
        except av.FFmpegError as error:
            raise StreamFailedError(address, f"the stream broke off ({error.strerror})") from None
    return count
