"""Network cameras: MJPEG over HTTP, RTSP, and whatever else FFmpeg reads."""

from functools import partial
from urllib.parse import urlsplit

import av
from av.container import InputContainer

from scorer.capture.feed import Pictures
from scorer.capture.ffmpeg import Decoder, open_container
from scorer.errors import InputError

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
TIMEOUT_SECONDS = 5.0
# By default FFmpeg studies a stream for five seconds, and then lags by as much.
LOW_DELAY = {"analyzeduration": "100000", "fpsprobesize": "0", "rtsp_transport": "tcp"}
# A phone's camera app signs its own certificate, which newer versions of FFmpeg refuse by default.
SELF_SIGNED = {"tls_verify": "0"}


def stream_name(url: str) -> str:
    """The address without the password or key that it may hold."""
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise InputError(f"not a stream address: {error}", "stream_address") from None
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def connect_stream(url: str) -> Pictures:
    name = stream_name(url)
    if urlsplit(url).scheme not in SCHEMES:
        message = f"{name}: a stream's address starts with one of {', '.join(SCHEMES)}"
        raise InputError(message, "stream_address")
    try:
        container = open_container(url, LOW_DELAY | SELF_SIGNED, TIMEOUT_SECONDS)
    except av.FFmpegError as error:
        raise InputError(
            f"{name}: cannot open the stream ({error.strerror})", "stream_failed", name=name
        ) from None
    if not container.streams.video:
        container.close()
        raise InputError(f"{name}: the stream has no video", "stream_failed", name=name)
    return _pictures(container, name)


def _pictures(container: InputContainer, name: str) -> Pictures:
    decoder = Decoder(container.streams.video[0])
    with container:
        try:
            for _, frame in decoder.frames(container.demux(video=0)):
                yield partial(decoder.picture, frame)
        except av.FFmpegError as error:
            raise InputError(
                f"{name}: the stream broke off ({error.strerror})", "stream_failed", name=name
            ) from None
