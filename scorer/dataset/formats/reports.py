"""Reports of misread throws, as the page saves them."""

from scorer.dataset.labels import Hint
from scorer.dataset.parsing.scan import Entry, Scan
from scorer.recording.report import CLIP, CLIP_LOG, FACTS, PICTURE, read_report


def read_reports(scan: Scan) -> None:
    """The players' correction is a hint, as it has no boxes. The referee's own reading is not even that."""
    for path in scan.unread(".json"):
        if path.name != FACTS or "pigscore-report" not in scan.text_of(path):
            continue
        answer = read_report(path.parent).facts.correction
        hint = Hint.of(answer.throw) if answer and answer.counted and answer.throw else None
        if (picture := path.with_name(PICTURE)) in scan.sizes:
            scan.add(path, Entry(picture, hint=hint))
        else:
            scan.skip(path, "the report has no picture")
        for clip in {path.with_name(CLIP), path.with_name(CLIP_LOG)}.intersection(scan.files):
            scan.skip(clip, "it is the report's clip, which pigscore replay takes")
