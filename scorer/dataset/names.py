"""Poses and relations, as people and other tools spell them."""

import re
import unicodedata

from scorer.game.poses import Pose, Relation

_POSE_ALIASES = {
    Pose.SIDE_BLANK: "blank, blank side, side no dot, no dot, side no spot, no spot, side plain, plain side, "
    "side without dot, dot down, spot down, sider blank, sider no dot",
    Pose.SIDE_DOT: "dot, spot, side spot, dot side, spot side, side with dot, dot up, spot up, sider dot, "
    "sider spot",
    Pose.RAZORBACK: "suhle",
    Pose.TROTTER: "haxe",
    Pose.SNOUTER: "schnauze",
    Pose.JOWLER: "leaning jowler, backe",
}
_RELATION_ALIASES = {
    Relation.APART: "separate",
    Relation.TOUCHING: "touch, oinker, makin bacon, making bacon",
    Relation.STACKED: "piggyback",
}


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


POSE_NAMES = {plain(name): pose for pose in Pose for name in [pose, *_POSE_ALIASES[pose].split(",")]}
RELATION_NAMES = {
    plain(name): relation
    for relation in Relation
    for name in [relation, *_RELATION_ALIASES[relation].split(",")]
}


def clip_in_name(stem: str) -> str | None:
    """The recording that a frame's name speaks of, as in IMG_4941_frame170 or Roboflow's game_mp4-12."""
    found = re.match(r"(.*?)[-_ ]?frame[-_ ]?\d+|(.+_(?:mp4|mov|avi|mkv|webm))-\d+", stem, re.IGNORECASE)
    return (found[1] or found[2] or "frames") if found else None
