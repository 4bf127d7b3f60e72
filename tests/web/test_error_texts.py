"""Every error that can reach a page has a code, an English message and a German text."""

import ast
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

import scorer
from scorer.web.messages import STATIC

PACKAGE = Path(scorer.__file__).parent
# The modules and functions whose errors are only ever shown in a terminal, or to a program.
TERMINAL_ONLY = (
    "api",
    "cli",
    "evaluation",
    "synth",
    "training",
    # Importing, exporting and the arguments of `label`
    *("dataset.examples", "dataset.exporting", "dataset.formats", "dataset.importing", "dataset.parsing"),
    *("dataset.sources", "dataset.labelling.camera.OwnCamera.__init__"),
    "dataset.labelling.incoming._from_folder",
    # Files that only the command line names. The page's recordings get a free name of the right kind.
    *("capture.writer", "recording.clip.cut_throw", "recording.log", "recording.recorder"),
    *("recording.report._check_sizes", "recording.report.read_report", "session.live_game._match_to_resume"),
    # Where these can reach a page, their callers add a code.
    *("dataset.files", "vision.photo"),
)
# Calls each German text with stand-ins for its details, and returns it with the details that it used.
GERMAN = """async (areas) => {
    const found = [];
    for (const area of areas) {
        const texts = (await import(`/static/js/words/errors/${area}.js`)).default;
        for (const [code, text] of Object.entries(texts)) {
            const used = [];
            found.push([code, text(new Proxy({}, { get: (_, name) => (used.push(name), "7") })), used]);
        }
    }
    return found;
}"""


class Raised(NamedTuple):
    place: str  # module.Class.function
    code: ast.expr | None
    details: set[str | None]  # None stands for **details


@cache
def modules():
    names = {
        path: ".".join(path.relative_to(PACKAGE).with_suffix("").parts) for path in PACKAGE.rglob("*.py")
    }
    return {name: ast.parse(path.read_bytes()) for path, name in names.items()}


def nodes(kind):
    return [node for tree in modules().values() for node in ast.walk(tree) if isinstance(node, kind)]


@cache
def error_classes():
    """`InputError` and its subclasses, each with whether it has a constructor that names the code itself."""
    found, classes = {"InputError": False}, nodes(ast.ClassDef)
    for _ in range(3):  # generations
        for node in classes:
            if any(ast.unparse(base) in found for base in node.bases):
                constructors = [item for item in node.body if getattr(item, "name", "") == "__init__"]
                found[node.name] = any(
                    "code" not in [arg.arg for arg in each.args.args] for each in constructors
                )
    return found


def raised_in(node, place):
    if isinstance(node, ast.Call):
        called, classes = ast.unparse(node.func), error_classes()
        is_own_code = called == "super().__init__" and classes.get(place.split(".")[-2])
        if is_own_code or classes.get(called) is False:
            keywords = {keyword.arg: keyword.value for keyword in node.keywords}
            position = 2 if called == "RefusalError" else 1
            code = node.args[position] if len(node.args) > position else keywords.pop("code", None)
            yield Raised(place, code, set(keywords))
    if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
        place = f"{place}.{node.name}"
    for child in ast.iter_child_nodes(node):
        yield from raised_in(child, place)


@cache
def errors_for_pages():
    everywhere = [error for name, tree in modules().items() for error in raised_in(tree, name)]
    return [error for error in everywhere if not any(is_within(error.place, each) for each in TERMINAL_ONLY)]


def is_within(place, outer):
    return f"{place}.".startswith(f"{outer}.")


def test_every_error_that_can_reach_a_page_has_a_code():
    assert len(errors_for_pages()) > 50
    assert sorted({error.place for error in errors_for_pages() if error.code is None}) == []


@pytest.mark.slow
def test_every_code_has_one_german_text_that_uses_only_the_details_sent(serve, open_page):
    areas = [path.stem for path in (STATIC / "js" / "words" / "errors").glob("*.js") if path.stem != "index"]
    found = open_page(serve("play", "--source", "none").url).evaluate(GERMAN, areas)
    german = {code: (text, set(used)) for code, text, used in found}
    assert len(german) == len(found)
    raised = [error for error in errors_for_pages() if isinstance(error.code, ast.Constant)]
    assert {error.code.value for error in raised} == german.keys()
    for error in raised:
        text, used = german[error.code.value]
        assert "undefined" not in text
        assert used <= error.details or None in error.details, error
