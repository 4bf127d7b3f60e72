"""H.264 whose picture may change its size midway, as when a phone is turned."""

from fractions import Fraction

import av
import numpy as np
from av.container import OutputContainer

from scorer.pixels import Image


class Encoder:
    """Writes one video stream. A picture's width and height must be even."""

    def __init__(
        self, container: OutputContainer, rate: int, tick: Fraction, options: dict[str, str]
    ) -> None:
        self._container, self._rate, self._tick, self._options = container, rate, tick, options
        self._stream = container.add_stream("libx264", rate=rate, options=options)
        self._stream.time_base = tick
        self._codec: av.VideoCodecContext | None = None

    def write(self, image: Image, ticks: int) -> None:
        height, width = image.shape[:2]
        if self._codec is None or (self._codec.width, self._codec.height) != (width, height):
            self._begin(width, height)
        frame = av.VideoFrame.from_ndarray(np.asarray(image, np.uint8), format="bgr24")
        frame.pts, frame.time_base = ticks, self._tick
        self._encode(frame)

    def flush(self) -> None:
        self._encode(None)

    def _begin(self, width: int, height: int) -> None:
        codec = self._stream.codec_context
        if self._codec:
            self.flush()
            # An encoder that belongs to no container writes its size into the stream itself.
            codec = av.VideoCodecContext.create("libx264", "w")
            codec.options, codec.framerate = dict(self._options), Fraction(self._rate)
        codec.width, codec.height, codec.pix_fmt, codec.time_base = width, height, "yuv420p", self._tick
        self._codec = codec
        self._container.start_encoding()

    def _encode(self, frame: av.VideoFrame | None) -> None:
        for packet in self._codec.encode(frame) if self._codec else ():
            packet.stream = self._stream
            self._container.mux(packet)
