"""The evaluation as one HTML file that needs no other."""

import base64
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from html import escape

import cv2

from scorer.dataset.folder import clipped
from scorer.evaluation.figures import contacts_by_gap, figures, risk_by_coverage
from scorer.evaluation.outcomes import Outcome
from scorer.game.poses import Pose
from scorer.pixels import Box, Image
from scorer.recording.drawing import annotate
from scorer.referee.verdict import SURE
from scorer.vision.inputs import resize
from scorer.vision.photo import open_photo

MOST_MISSES = 60
THUMBNAIL = 304  # pixels: the width of a figure, so that the names drawn on it can be read
CLOSE_UP = 2  # pig lengths
LEAST_RISK_AXIS = 0.01
STYLE = """
body { font: 16px/1.4 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; }
th, td { border-bottom: 1px solid #ccc; padding: .25rem .75rem; text-align: left; }
figure { display: inline-block; vertical-align: top; width: 19rem; margin: .5rem; overflow-wrap: anywhere; }
img { max-width: 100%; }
svg { width: 30rem; max-width: 100%; font-size: 12px; }
"""


def report(results: Mapping[str, Sequence[Outcome]]) -> str:
    sections = "".join(_section(name, outcomes) for name, outcomes in results.items())
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Pig Scorer evaluation</title>'
        f"<style>{STYLE}</style><h1>Pig Scorer evaluation</h1>{sections}</html>"
    )


def _section(name: str, outcomes: Sequence[Outcome]) -> str:
    shares = [(key.replace("_", " "), share) for key, share in figures(outcomes).items()]
    contacts = [(gap, *row.values()) for gap, row in contacts_by_gap(outcomes).items()]
    parts = [
        f"<h2>{escape(name)}</h2>",
        _table(["Figure", "Count, share and 95% interval"], shares),
        "<h3>Confusion matrix</h3>",
        _confusion(outcomes),
        "<h3>Risk–coverage curve</h3>",
        _curve(risk_by_coverage(outcomes)),
    ]
    if contacts:
        parts += [
            "<h3>Contact</h3>",
            _table(["Truth", "Called a contact", "Scored as apart, unasked"], contacts),
        ]
    return "\n".join([*parts, "<h3>Misses</h3>", _gallery(outcomes)])


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    return "<table>" + line("th", heads) + "".join(line("td", row) for row in rows) + "</table>"


def _confusion(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(pair for outcome in outcomes for pair in outcome.poses)
    rows = [[true, *(counts[true, read] or "" for read in (*Pose, None))] for true in Pose]
    return _table(["True ↓ read →", *Pose, "not found"], rows)


def _curve(curve: Sequence[tuple[float, float, float]]) -> str:
    if not curve:
        return "<p>No pair of pigs was read as apart.</p>"
    top = max(LEAST_RISK_AXIS, *(risk for _, _, risk in curve))
    # The plot spans x from 60 to 460, and y from 210 up to 10.
    points = [(60 + 400 * coverage, 210 - 200 * risk / top) for _, coverage, risk in curve]
    sure = [point for point, (confidence, _, _) in zip(points, curve, strict=True) if confidence >= SURE]
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    dot = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5"/>' for x, y in sure[-1:])
    return f"""<svg viewBox="0 0 480 250" role="img" aria-label="Risk against coverage">
<path d="M60 10V210H460" fill="none" stroke="#888"/>
<polyline points="{line}" fill="none" stroke="#b0306a" stroke-width="2"/>{dot}
<g text-anchor="end"><text x="54" y="16">{top:.1%}</text><text x="54" y="114">wrong</text>
<text x="54" y="214">0%</text><text x="470" y="228">100%</text></g>
<text x="260" y="240" text-anchor="middle">share of rolls scored without a question</text></svg>
<p>The dot is the referee's threshold, a confidence of {SURE}.</p>"""


def _gallery(outcomes: Sequence[Outcome]) -> str:
    misses = [outcome for outcome in outcomes if not outcome.all_right]
    misses.sort(key=lambda outcome: (not outcome.sure_but_wrong, -outcome.verdict.confidence))
    shown = (
        f"<p>{len(misses)} in all; the surest {MOST_MISSES} are shown.</p>"
        if len(misses) > MOST_MISSES
        else ""
    )
    return shown + "".join(map(_miss, misses[:MOST_MISSES])) if misses else "<p>None.</p>"


def _thumbnail(outcome: Outcome) -> Image:
    """Close up on the true and the read pigs, but whole where a missed one could be anywhere."""
    image, pigs, label = open_photo(outcome.example.path), outcome.reading.pigs, outcome.example.label
    boxes = [pig.box for pig in pigs] + [pig.box for pig in (label.pigs if label else ())]
    height, width = image.shape[:2]
    boxes = [box for box in boxes if clipped(box, width, height).area]
    left = top = 0
    if boxes and (label or outcome.count_right):
        around = Box.around(box.square(CLOSE_UP) for box in boxes).square(1)
        left, top, right, bottom = (max(round(edge), 0) for edge in around)
        image = image[top : bottom + 1, left : right + 1]
    scale = THUMBNAIL / max(image.shape[:2])
    moved = [replace(pig, box=pig.box.shifted(-left, -top).scaled(scale)) for pig in pigs]
    return annotate(resize(image, scale), moved)


def _miss(outcome: Outcome) -> str:
    example, reading = outcome.example, outcome.reading
    jpeg = cv2.imencode(".jpg", _thumbnail(outcome), [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    data = base64.b64encode(jpeg.tobytes()).decode()
    truth = ", ".join(filter(None, [*example.poses, example.relation])) or f"{example.pig_count} pigs"
    read = ", ".join(filter(None, [*(pig.pose for pig in reading.pigs), reading.relation])) or "no pigs"
    sureness = "<strong>sure</strong>" if outcome.verdict.sure else "not sure"
    name = escape(example.path.name)
    return (
        f'<figure><img alt="{name}" src="data:image/jpeg;base64,{data}">'
        f"<figcaption>{name}<br>True: {truth}<br>Read: {read}; {sureness}</figcaption></figure>"
    )
