"""Video files, as cameras and phones write them."""

from fractions import Fraction

import av
import numpy as np

QUICK = {
    "libx264": {"preset": "ultrafast", "crf": "20"},
    "libx265": {"preset": "ultrafast", "x265-params": "log-level=none:crf=20"},
    "libvpx": {"deadline": "realtime", "cpu-used": "8", "b": "4M"},
    "mjpeg": {"qmin": "3", "qmax": "3"},
}


def write_video(path, timed_images, codec="libx264", rate=10, rotation=0, options=None, tags=(), **settings):
    """`timed_images` are (seconds, BGR). With a rotation they are stored turned, and tagged to turn back.

    `settings` are attributes of the encoder.
    """
    with av.open(str(path), "w", options=options or {}) as container:
        stream = None
        container.metadata.update(tags)
        for time, image in timed_images:
            stored = np.ascontiguousarray(np.rot90(image, -rotation // 90))
            if stream is None:
                stream = container.add_stream(codec, rate=rate, options=QUICK[codec])
                encoder = stream.codec_context
                encoder.height, encoder.width = stored.shape[:2]
                odd = encoder.width % 2 or encoder.height % 2
                encoder.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv444p" if odd else "yuv420p"
                tick = Fraction(1, rate if path.suffix == ".avi" else 600)
                stream.time_base = encoder.time_base = tick
                for name, value in settings.items():
                    setattr(encoder, name, value)
                if rotation:
                    stream.set_display_rotation(rotation)
            frame = av.VideoFrame.from_ndarray(stored, format="bgr24")
            frame.pts, frame.time_base = round(time / tick), tick
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def timed_images(path):
    with av.open(str(path)) as container:
        for frame in container.decode(video=0):
            yield frame.time, frame.to_ndarray(format="bgr24")


def cut_off(path, share):
    whole = path.read_bytes()
    path.write_bytes(whole[: int(len(whole) * share)])
    return path
