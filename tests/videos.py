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


def with_sound(path, out, beep_at, begins=0.0, codec="aac", rate=44100, layout="mono"):
    """The video with a sound stream that is silent but for one beep."""
    with av.open(str(path)) as source, av.open(str(out), "w") as container:
        picture = container.add_stream_from_template(source.streams.video[0])
        sound = container.add_stream(codec, rate=rate, layout=layout)
        times = np.arange(begins, source.duration / av.time_base, 1 / rate)
        wave = np.sin(2 * np.pi * 880 * times) * ((beep_at <= times) & (times < beep_at + 0.2)) / 2
        frame = av.AudioFrame.from_ndarray(np.tile(np.float32(wave), (sound.channels, 1)), "fltp", layout)
        frame.sample_rate, frame.pts, frame.time_base = rate, round(begins * rate), Fraction(1, rate)
        packets = [packet for packet in source.demux(video=0) if packet.size]
        for packet in packets:
            packet.stream = picture
        container.mux([*packets, *sound.encode(frame), *sound.encode()])
    return out


def first_sound(path):
    """The time at which a video's sound first gets loud."""
    with av.open(str(path)) as container:
        return next(frame.time for frame in container.decode(audio=0) if abs(frame.to_ndarray()).max() > 0.1)
