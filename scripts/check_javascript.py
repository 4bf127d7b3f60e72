"""Lint and type-check the pages' JavaScript, but for the files that biome.jsonc exempts. Needs Node 18."""

import argparse
import filecmp
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from pydantic import BaseModel

from scorer.session.film.view import FilmPage
from scorer.session.views.state import State

ROOT = Path(__file__).parents[1]
LOCK, INSTALLED_LOCK = ROOT / "package-lock.json", ROOT / "node_modules" / "installed-lock.json"
TYPES = ROOT / "build" / "types"  # tsconfig.json gives each file there a module's name
MODELS: dict[str, type[BaseModel]] = {"state.d.ts": State, "film.d.ts": FilmPage}


def command(program: str, *words: str) -> list[str]:
    path = shutil.which(program, path=ROOT / "node_modules" / ".bin") or shutil.which(program)
    if path is None:
        raise SystemExit(f"{program} is missing: install Node.js 18 or later, with npm")
    return [path, *words]


def install_tools() -> None:
    if not (INSTALLED_LOCK.exists() and filecmp.cmp(LOCK, INSTALLED_LOCK, shallow=False)):
        subprocess.run(command("npm", "ci", "--no-audit", "--no-fund"), cwd=ROOT, check=True)
        shutil.copy(LOCK, INSTALLED_LOCK)


def generate_types() -> None:
    """Write the pages' models as TypeScript, so that a key which the server drops fails the check."""
    json2ts = command("json2ts", "--no-additionalProperties")
    TYPES.mkdir(parents=True, exist_ok=True)
    for name, model in MODELS.items():
        schema = json.dumps(model.model_json_schema(mode="serialization"))
        schema = schema.replace('"prefixItems"', '"items"')  # json2ts knows only the older word for a tuple
        done = subprocess.run(json2ts, input=schema.encode(), stdout=subprocess.PIPE, check=True)
        (TYPES / name).write_bytes(done.stdout)


def type_errors() -> list[str]:
    """tsc reports on every file that is imported, so its errors in the exempt ones are dropped here."""
    exempt = set(re.findall(r'"!(.+)"', (ROOT / "biome.jsonc").read_text(encoding="utf-8")))
    tsc = command("tsc", "--checkJs", "--pretty", "false")
    done = subprocess.run(tsc, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    errors = re.findall(r"^\S.*(?:\n .*)*", done.stdout + done.stderr, re.MULTILINE)
    if done.returncode and not errors:
        raise SystemExit(f"tsc failed with status {done.returncode}")
    return [error for error in errors if error.partition("(")[0] not in exempt]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", nargs="+", default=[], metavar="FILE", help="format these files first")
    files = parser.parse_args().write
    install_tools()
    generate_types()
    if files:
        subprocess.run(command("biome", "check", "--write", *files), capture_output=True, check=False)
    linted = subprocess.run(command("biome", "check", "--error-on-warnings"), cwd=ROOT, check=False)
    errors = type_errors()
    print(*errors, f"{len(errors)} type errors", sep="\n")
    return int(bool(linted.returncode or errors))


if __name__ == "__main__":
    sys.exit(main())
