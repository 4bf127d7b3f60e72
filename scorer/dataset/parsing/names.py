"""Poses and relations, as people and other tools spell them."""

import re
import unicodedata
from collections.abc import Iterable

from scorer.dataset.labels import Split
from scorer.errors import InputError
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
SPLIT_NAMES: dict[str, Split] = {
    "train": "train",
    "training": "train",
    "val": "val",
    "valid": "val",
    "validation": "val",
    "test": "test",
    "testing": "test",
}


class ClassMap:
    """What another tool's class names mean. `maps` are as --map takes them: NAME=POSE[,NAME=POSE]."""

    def __init__(self, maps: Iterable[str] = ()) -> None:
        self.poses: dict[str, Pose | None] = {**POSE_NAMES, "pig": None, "pigs": None}
        self.ignored: set[str] = set()
        self._unknown: dict[str, str] = {}
        for pair in (pair for text in maps for pair in re.findall(r"([^=]*=[^,]*|[^=]+),?", text)):
            name, _, meaning = (plain(part) for part in pair.rpartition("="))
            if name and meaning == "ignore":
                self.ignored.add(name)
            elif name and (meaning in POSE_NAMES or meaning == "pig"):
                self.poses[name] = POSE_NAMES.get(meaning)
            else:
                raise InputError(f"--map {pair}: expected NAME=POSE, with {', '.join(Pose)}, pig or ignore")

    def is_pig(self, name: str, place: str) -> bool:
        """Whether a class is a pig. An unknown class is noted for `faults`, with its first place."""
        if plain(name) in self.ignored:
            return False
        if plain(name) not in self.poses:
            self._unknown.setdefault(name, place)
        return plain(name) in self.poses

    def pose(self, name: str) -> Pose | None:
        return self.poses[plain(name)]

    @property
    def unknown(self) -> list[str]:
        return list(self._unknown)

    def faults(self) -> list[str]:
        """One message for all the unknown names, so that one more try is enough."""
        if not self._unknown:
            return []
        place = next(iter(self._unknown.values()))
        names = ", ".join(f"'{name}'" for name in self._unknown)
        flags = " ".join(f'--map "{name}=POSE"' for name in self._unknown)
        return [f"{place}: unknown class {names}; add {flags}, where POSE is {', '.join(Pose)} or ignore"]


def split_in(names: Iterable[str]) -> Split | None:
    """The split that folder or file names imply, as valid/, obj_train_data/ and val2017 do."""
    words = [word for name in names for word in re.findall(r"[a-z]+", name.lower())]
    return next((SPLIT_NAMES[word] for word in reversed(words) if word in SPLIT_NAMES), None)


def clip_in_name(stem: str) -> str | None:
    """The recording that a frame is named after, as in IMG_4941_frame170 or Roboflow's game_mp4-12."""
    found = re.match(r"(.*?)[-_ ]?frame[-_ ]?\d+|(.+_(?:mp4|mov|avi|mkv|webm))-\d+", stem, re.IGNORECASE)
    return (found[1] or found[2] or "frames") if found else None
