"""Hands the throws that were asked about or corrected to the labelling queue, at full resolution."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

from scorer.dataset.throws import queue_throw
from scorer.errors import InputError
from scorer.session.pictures import encode_jpeg
from scorer.session.scorekeeper import Change
from scorer.session.state import StateBroadcaster

_REMEMBERED_FRAMES = 60  # a throw corrected later than this is not queued
_QUALITY = 95


class ThrowCollector:
    def __init__(self, broadcaster: StateBroadcaster) -> None:
        self._broadcaster = broadcaster
        self._worker = ThreadPoolExecutor(1, "teacher")
        self._frames: dict[int, bytes] = {}
        self._sitting = secrets.token_hex(4)

    def follow(self, change: Change) -> None:
        self._worker.submit(self._learn, change)

    def close(self) -> None:
        self._worker.shutdown()

    def _learn(self, change: Change) -> None:
        if change.action in ("start", "resume"):
            self._frames, self._sitting = {}, secrets.token_hex(4)
        if change.match is None or change.move is None:
            return
        if change.call:
            self._frames[change.move] = encode_jpeg(change.call.picture, _QUALITY)
            if len(self._frames) > _REMEMBERED_FRAMES:
                del self._frames[min(self._frames)]
        asked = change.call is not None and not change.call.sure
        if change.move not in self._frames or not (asked or change.action == "correct"):
            return
        entry = change.match.entry(change.move)
        frame = cv2.imdecode(np.frombuffer(self._frames[change.move], np.uint8), cv2.IMREAD_COLOR)
        assert frame is not None
        try:
            queue_throw(
                frame, self._sitting, str(entry.id), entry.throw if entry.counted and not asked else None
            )
        except (InputError, OSError) as error:
            self._broadcaster.warn("teach", error)
