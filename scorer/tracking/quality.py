"""Names what is wrong with a picture that is too poor to play on."""

from enum import StrEnum


class PictureFault(StrEnum):
    FLICKER = "flicker"
    NOISE = "noise"
    BLUR = "blur"
    SHAKE = "shake"
