"""Every threshold of tracking, with its unit and its reason.

A cell is a pixel of the downscaled picture that the background model works on. A level is the natural
logarithm of a colour's brightness, so a difference of 0.1 is a change of about 10%. A pig length is the
longer side of a pig's box. A side is the picture's longer side.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class BackgroundSettings:
    side_cells: int = 256  # the smallest readable pig still covers several cells
    dark_brightness: int = 22  # out of 255; a picture with nothing brighter is sensor noise
    change_levels: float = 0.14  # more than noise and compression change a cell
    shadow_tint_levels: float = 0.09  # a shadow dims the three colours alike, to within this
    shadow_tint_shares: tuple[float, float] = 0.2, 0.4  # of its depth, from the room's light: usual and most
    deepest_shadow_levels: float = 0.9  # anything darker is an object
    lost_view_share: float = 0.5  # of the picture; more than an arm covers
    new_view_seconds: float = 1.5  # a covered lens clears sooner, and a moved camera does not
    shift_search_share: float = 0.03  # of the picture; less change is not worth a search for a camera shift
    max_shift_cells: int = 48  # phase correlation is unreliable beyond this
    shift_residual_share: float = 0.7  # of the changed cells; a true shift explains the rest away
    learning_rate: float = 0.1  # for each frame; it follows drifting light within a second or two
    absorb_seconds: float = 6.0  # longer than a hand rests on the table, so only clutter is absorbed
    pig_clearance_lengths: float = 1.6  # the square that is not learned, which holds a pig and its shadow
    focus_blur_lengths: tuple[float, ...] = (0.01, 0.08, 0.16)  # the first frame may be out of focus
    same_object_share: float = 0.35  # of an object's contrast with its surroundings; the rest is noise
    changed_object_share: float = 0.25  # of its box; a pig that lands on a print of its colour changes more


@dataclass(frozen=True)
class HandSettings:
    """A hand's cover is the share of the table round a pig that the hand hides."""

    reach_lengths: float = 1.1  # from the pig's centre; fingers that hold it lie within this
    touching_cover: float = 0.1  # a fingertip
    near_cover: float = 0.3  # fingers round the pig
    holding_cover: float = 0.55  # a palm under the pig
    hand_areas: float = 4  # squares of one pig length; two pigs with long shadows cover less
    arm_share: float = 0.01  # of the picture; anything smaller at its border is not an arm
    frames_before_arrival: int = 3  # a hand that puts a pig down hides it until the hand leaves


@dataclass(frozen=True)
class DetectionSettings:
    """When and where the detector runs, and what its scores mean."""

    clear_score: float = 0.7  # the detector is seldom wrong above this
    blob_score: float = 0.5  # for an arrival that the detector missed: the reader must be sure that it is one
    faint_score: float = 0.55  # beside two clear pigs, anything fainter is a pattern of the table
    min_interval_seconds: float = 0.2  # twice within the time for which a pig must rest
    slow_interval_seconds: float = 0.8  # for what is seldom a pig, such as an arm
    retry_seconds: float = 0.5  # for an object in which the detector has found no pig
    max_unclear_seconds: float = (
        1.0  # after this, a thorough search no longer waits for the table to be still
    )
    frame_jitter_seconds: float = 0.03  # a frame that comes a little early must not cost a whole interval
    focus_seconds: float = 3.0  # autofocus has settled by then, so pigs that lay there have been found
    settled_seconds: float = 0.25  # a pig that moved is detected again after this, when its box will last
    settled_frames: int = 3  # the same for a large blob, which is mostly a moving arm
    min_change_cells: int = 4  # fewer are noise
    min_blob_lengths: float = 0.3  # half a pig, seen from the front
    max_blob_lengths: float = 3.5  # two pigs and their shadows
    track_clearance_lengths: float = 1.4  # the square in which change belongs to a tracked pig
    window_margin_lengths: float = 0.8  # the detector needs to see some table round a pig
    max_windows: int = 4  # more passes cost more than one over them all
    usual_pig_sides: float = 0.08  # assumed until a pig has been measured
    smallest_pig_sides: float = 0.015  # too small to read
    perspective_ratio: float = 1.5  # by which a near or far pig differs from the usual length
    shadow_ratio: float = 1.3  # by which a blob is longer than the pig in it
    scale_ratio: float = 0.8  # the detector does better on a pig that is too large than on one too small


@dataclass(frozen=True)
class TrackSettings:
    """A mismatch is one minus the correlation of a pig's template with the picture."""

    history_frames: int = 9  # covers the longest wait for the detector, so that rest can be backdated
    still_mismatch: float = 0.02  # what noise does to a pig that lies still
    tumbling_mismatch: float = 0.08  # more than a departing hand's shadow does
    tumbling_lengths: float = 0.08  # in one frame; more than a still pig's box jitters
    lost_mismatch: float = 0.35  # only the detector can tell whether this is still a pig
    # A pig may rock for long, and a picture may be noisy. Neither may hold up the score for ever, so the
    # mismatch that counts as still grows once the usual rocking is over.
    rocking_seconds: float = 2.6
    rocking_mismatch_per_second: float = 0.12
    max_rocking_mismatch: float = 0.25
    max_read_mismatch: float = 0.12  # lower once a pig has been read, so that a topple is noticed
    slide_lengths: float = 0.6  # a hand-held camera moves a still pig this far
    drift_share: float = 0.1  # of that movement, forgiven in each frame, as such a camera wanders on
    match_lengths: float = 0.35  # two boxes of one pig lie closer than this, and two pigs do not
    covered_share: float = 0.5  # of a box; with more inside another, both show the same pig
    better_score: float = 0.1  # a smaller gain is not worth a new box


@dataclass(frozen=True)
class ReadingSettings:
    """How tracked pigs are read, and which of them count as pigs."""

    frames: int = 2  # averaging two still frames removes most of the noise
    trusted: float = 0.9  # the reader's trust in both pigs; with less, a bad box may cost a question
    search_lengths: float = 5  # the square round a box that holds the whole pig, if the box has half
    background_pig_belief: float = 0.65  # what never moved is more often a snack than a pig
    same_colour_levels: float = 0.2  # the two pigs of a set differ by less
    usual_sharpness: float = 0.5  # assumed until pigs have been read at this table
    blurred_share: float = 0.75  # of the usual sharpness; poses alone vary it by less


@dataclass(frozen=True)
class AppearanceSettings:
    """How far a candidate may be from this match's pigs before its score is lowered."""

    remembered_pigs: int = 24  # enough for every pose and every part of the table
    colour_levels: float = 0.22  # from the nearest of them; pose and shade change a pig's colour by less
    length_ratio: float = 1.7  # pose and perspective change its length by less
    landing_lengths: float = 8  # from the nearest place at which a pig has landed
    # For each of those three. A clear pig outlasts any one, since a lamp may have been switched on.
    weights: tuple[float, float, float] = 0.55, 0.6, 0.9
    least_score: float = 0.35  # the detector's own limit


@dataclass(frozen=True)
class CardSettings:
    side_pixels: int = 640  # a card of a hand's size is still legible at this width
    interval_seconds: float = 0.35  # nobody shows a card for less
    bare_levels: float = 0.1  # the contrast of a place where nothing lies
    gone_seconds: float = 1.0  # the marker flickers out of sight for less


APPEARANCE = AppearanceSettings()
BACKGROUND = BackgroundSettings()
HANDS = HandSettings()
DETECTION = DetectionSettings()
TRACKS = TrackSettings()
READING = ReadingSettings()
CARD = CardSettings()
