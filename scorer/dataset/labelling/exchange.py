"""Import and export for the labelling page, where a dataset travels as one zip."""

import logging
import threading
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

from scorer.dataset.exporting import export_dataset
from scorer.dataset.files import files_under
from scorer.dataset.folder import Dataset
from scorer.dataset.importing import ImportReport, import_source
from scorer.dataset.parsing.names import ClassMap
from scorer.dataset.progress import Stage
from scorer.errors import InputError
from scorer.session.faults import explained

T = TypeVar("T")
REMARKS_SHOWN = 50
logger = logging.getLogger(__name__)


def export_zip(dataset: Dataset, format: str, folder: Path) -> Path:
    """Write the export as a zip in `folder`."""
    archive, out = folder / f"pigs-{format}.zip", folder / "export"
    export_dataset(dataset, out, format)
    with zipfile.ZipFile(archive, "w") as packed:  # not compressed, as pictures already are
        for path in files_under(out):
            packed.write(path, path.relative_to(out))
            path.unlink()
    return archive


class _CancelledError(Exception):
    pass


class BackgroundImport:
    """One import at a time. `latest` says how it stands, so a page that is loaded again finds it."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._starting = threading.Lock()
        self._cancelled = threading.Event()
        self.latest: dict[str, Any] = {"event": "idle"}  # else progress, end, unknown, cancelled or failed

    def start(self, archive: Path, classes: ClassMap, upload: ExitStack) -> None:
        """Import the zip. It takes over `upload`, and closes it when the zip is no longer needed."""
        with self._starting:
            if self.latest["event"] == "progress":
                raise InputError("an import is running: wait for it, or cancel it", "import_running")
            self._cancelled.clear()
            self.latest = {"event": "progress", "stage": Stage.READING, "done": 0, "total": 0}
            threading.Thread(target=self._run, args=(archive, classes, upload.pop_all()), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, archive: Path, classes: ClassMap, upload: ExitStack) -> None:
        def shown(text: object) -> str:
            return str(text).replace(str(archive), archive.name)

        result: dict[str, Any]
        try:
            with upload:
                report = import_source(archive, self._root, classes, progress=self._progress)
            remarks = [shown(remark) for remark in report.remarks[:REMARKS_SHOWN]]
            result = {"event": "end", **_counts(report), "remarks": remarks}
        except _CancelledError:
            result = {"event": "cancelled"}
        except InputError as error:
            result = {"event": "unknown" if classes.unknown else "failed", "cause": shown(error)}
        except Exception as error:  # the page must never be left waiting
            logger.warning("pigscore: the import failed: %r", error)
            result = {"event": "failed", "cause": shown(explained(error))}
        self.latest = result | {"name": archive.name, "classes": classes.unknown}

    def _progress(self, items: Sequence[T], stage: Stage) -> Iterator[T]:
        for done, item in enumerate(items):
            self.latest = {"event": "progress", "stage": stage, "done": done, "total": len(items)}
            yield item
            if self._cancelled.is_set():
                raise _CancelledError


def _counts(report: ImportReport) -> dict[str, object]:
    return {
        "outcomes": {outcome.name.lower(): count for outcome, count in report.outcomes.items()},
        "disputes": report.disputes,
        "without_pigs": report.without_pigs,
        "more_remarks": max(0, len(report.remarks) - REMARKS_SHOWN),
    }
