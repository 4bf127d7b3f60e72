"""Lists such as train.txt, with which Darknet, CVAT and Pascal VOC assign pictures to splits."""

from contextlib import suppress
from dataclasses import replace

from scorer.dataset.parsing.names import SPLIT_NAMES
from scorer.dataset.parsing.scan import Scan
from scorer.errors import InputError


def read_split_lists(scan: Scan) -> None:
    for path in scan.unread(".txt"):
        if split := SPLIT_NAMES.get(path.stem.lower()):
            scan.skip(path, "it lists none of these pictures")
            for line in scan.text_of(path).splitlines():
                with suppress(InputError):
                    picture = scan.finder.find(line, path.parent)
                    if picture in scan.entries:
                        scan.entries[picture] = replace(scan.entries[picture], split=split)
                        scan.used.add(path)
