"""Finding the picture that a label names, by a path that may come from another machine."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from scorer.dataset.files import is_picture
from scorer.dataset.labels import Split
from scorer.dataset.parsing.names import split_in
from scorer.errors import InputError


def decoded(name: str) -> str:
    """Undo what a web address or macOS does to a name: percent signs, and accents as separate characters."""
    return unicodedata.normalize("NFC", unquote(name, errors="surrogateescape"))


def folded(name: str) -> str:
    """Return a file name in the one form that all its spellings share."""
    return decoded(name).casefold()


class PictureFinder:
    def __init__(self, files: Iterable[Path], advice: str = "") -> None:
        self._advice = advice
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        self._by_stem: dict[str, list[Path]] = defaultdict(list)
        for path in filter(is_picture, files):
            self._by_name[folded(path.name)].append(path)
            self._by_stem[folded(path.stem)].append(path)

    def find(self, written: str, beside: Path, split: Split | None = None) -> Path:
        """Of the pictures with that name, return the one whose folders match best, or lie nearest `beside`.

        The name may lack its suffix.
        """
        parts = PureWindowsPath(re.sub("(?i)%2f|%5c", "/", written.strip())).parts  # splits at any slash

        def fit(path: Path) -> tuple[int, ...]:
            pairs = zip(reversed(parts), reversed(path.parts), strict=False)
            same = [folded(ours) == folded(theirs) for ours, theirs in pairs]
            return (
                [*same, False].index(False),
                path == beside.joinpath(*parts),
                beside in path.parents,
                split is not None and split_in(path.parent.parts) == split,
                len(set(path.parents) & {beside, *beside.parents}),
            )

        name = folded(parts[-1]) if parts else ""
        found = sorted(self._by_name.get(name) or self._by_stem.get(name, []), key=fit, reverse=True)
        if not found:
            raise InputError(f"no picture '{written}'{self._advice}")
        if len(found) > 1 and fit(found[0]) == fit(found[1]):
            raise InputError(f"'{written}' could be {found[0]} or {found[1]}")
        return found[0]

    def find_for(self, label_file: Path, written: str) -> Path:
        """Return the picture of a label file that describes one picture and names it as `written`.

        The label file's own name counts first, as renaming both files leaves the name inside outdated.
        """
        stem, inside = folded(label_file.stem), PureWindowsPath(written)
        agrees = folded(inside.stem) == stem and folded(inside.name) in self._by_name
        name = label_file.stem if not written or (stem in self._by_stem and not agrees) else written
        return self.find(name, label_file.parent, split_in(label_file.parent.parts[-2:]))
