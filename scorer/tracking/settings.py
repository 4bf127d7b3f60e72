"""Every threshold of tracking, with its unit and its reason.

A cell is a pixel of the downscaled picture that the background model works on. A level is the natural
logarithm of a colour's brightness, so a difference of 0.1 is a change of about 10%. A length is the longer
side of a pig's box.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class BackgroundSettings:
    side_cells: int = 256  # the smallest readable pig still covers several cells
    dark_brightness: int = 22  # out of 255; a picture with nothing brighter is sensor noise
    change_levels: float = 0.14  # more than compression changes a cell
    change_deviations: float = 4  # of the measured noise, where that is more
    misfit_levels: float = 0.12  # a typical difference beyond this is no noise: it is another picture
    shadow_tint_shares: tuple[float, float] = 0.2, 0.4  # of its depth, from the room's light: usual and most
    deepest_shadow_levels: float = 0.9  # anything darker is an object
    new_view_seconds: float = 1.5  # a covered lens clears sooner, and a moved camera does not
    same_view_correlation: float = 0.1  # of fine detail; unrelated pictures give less
    learning_rate: float = 0.1  # for each frame; it follows drifting light within a second or two
    absorb_seconds: float = 6.0  # longer than a hand rests on the table, so only clutter is absorbed
    scenery_correlation: float = 0.75  # with the background; a pig on a pattern leaves less of it
    scenery_change_share: float = 0.15  # of its box; a pig changes more, even on its own colour
    shifted_share: float = 0.015  # of the picture; less change is not worth a search for camera motion
    moving_share: float = 0.15  # of the picture; if less moves together, it is not the camera that moves


@dataclass(frozen=True)
class HandSettings:
    """A cover is the share of the table round a pig that a hand or a card hides."""

    least_areas: float = 4  # squares of one length; two pigs with long shadows cover less
    touching_cover: float = 0.1  # a fingertip
    near_cover: float = 0.3  # fingers round the pig
    holding_cover: float = 0.5  # a palm or a card under the pig


@dataclass(frozen=True)
class DetectionSettings:
    """When and where the detector runs."""

    blob_score: float = 0.5  # for what the detector missed: the reader must be sure that it is a pig
    beat_seconds: float = 0.4  # over the whole zone while anything changes; less than a pig must rest
    slow_beat_seconds: float = 3.0  # on a still table
    coarse_pixels: float = 26  # a pig's length in the beat's input: enough to find it, at a quarter the cost
    blob_lengths: tuple[float, float] = 0.3, 3.0  # from half a pig, seen from the front, to two with shadows
    length_ratio: float = 1.8  # pose and perspective change a pig's length by less
    usual_pig_sides: float = 0.06  # of the picture's longer side; assumed until a pig has been measured
    max_windows: int = 4  # for each frame


@dataclass(frozen=True)
class TrackSettings:
    """A mismatch is one minus the correlation of a pig's template with the picture, beyond the noise."""

    history_frames: int = 9  # covers a beat, so that a rest can be backdated
    still_mismatch: float = 0.03  # what compression does to a pig that lies still
    tumbling_mismatch: float = 0.12  # more than a departing hand's shadow does
    lost_mismatch: float = 0.35  # only the detector can tell whether this is still a pig
    slide_lengths: float = 0.08  # in one frame; more than a still box jitters
    match_lengths: float = 0.4  # two boxes of one pig lie closer than this, and two pigs do not
    bare_contrast_share: float = 0.4  # of a pig's contrast; less is left when the table shows again
    same_light_levels: float = 0.25  # beyond it, something plain may be covering the lens


@dataclass(frozen=True)
class RestSettings:
    """When pigs are read."""

    pair_seconds: float = 0.45  # of lying still; a rolling pig pauses for less
    lone_seconds: float = 1.0  # the other pig has shown by then
    patience_seconds: float = 1.2  # for a doubtful reading to improve, as when the focus returns
    held_seconds: float = 3.0  # what seems to lie on a hand for longer may lie on a cloth
    rocking_seconds: float = 6.0  # no pig rocks for longer, so it is the picture that is restless
    agreeing_degrees: float = 8  # between two readings of a pig that lies still
    confident: float = 0.85  # a reading with less is worth another try
    same_throw_seconds: float = 2.0  # the pigs of one throw arrive within this


@dataclass(frozen=True)
class CardSettings:
    side_pixels: int = 640  # a card of a hand's size is still legible at this width
    interval_seconds: float = 0.35  # nobody shows a card for less
    bare_levels: float = 0.1  # the contrast of a place where nothing lies
    gone_seconds: float = 1.0  # the marker flickers out of sight for less


BACKGROUND = BackgroundSettings()
HANDS = HandSettings()
DETECTION = DetectionSettings()
TRACKS = TrackSettings()
RESTS = RestSettings()
CARD = CardSettings()
