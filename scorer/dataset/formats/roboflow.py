"""The README of a Roboflow export, which lists the augmentations that were applied to its pictures."""

import re

from scorer.dataset.parsing.scan import Scan


def read_roboflow_readmes(scan: Scan) -> None:
    for path in scan.unread(".txt", ".md"):
        text = (path.name + scan.text_of(path)).lower() if path.stem.lower().startswith("readme") else ""
        if "roboflow" not in text:
            continue
        scan.used.add(path)
        if re.search(r"^[\s*-]+.*\bflip", text, re.MULTILINE):
            scan.remarks.append(
                f"{path}: warning: this export has flipped copies of its pictures. Mirroring swaps side_dot "
                "and side_blank, so those copies teach the wrong side; export again without flips"
            )
