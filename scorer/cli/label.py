"""`pigscore label`: the labelling page by itself."""

import argparse
from contextlib import ExitStack, closing
from pathlib import Path

from fastapi import Response
from fastapi.responses import RedirectResponse

from scorer.cli.dataset import add_map_flag
from scorer.cli.main import complain
from scorer.cli.read import add_models_flag
from scorer.dataset.folder import Dataset, is_dataset, own_dataset
from scorer.dataset.labelling.camera import OwnCamera
from scorer.dataset.labelling.incoming import pictures_from
from scorer.dataset.parsing.names import ClassMap
from scorer.errors import InputError
from scorer.web.labelling import add_labelling
from scorer.web.server import Site, add_server_flags, new_app


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "source", nargs="?", type=Path, metavar="FOLDER|VIDEO", help="photos or a video to add, or a dataset"
    )
    source.add_argument(
        "--camera", metavar="N", help="a camera's number or a stream's address, to take photos"
    )
    parser.add_argument(
        "--dataset", type=Path, metavar="DIR", help="where labels are kept (default: your own)"
    )
    parser.add_argument("--mirrored", action="store_true", help="the pictures are mirrored: turn them back")
    add_map_flag(parser)
    add_models_flag(parser)
    add_server_flags(parser)


def run(args: argparse.Namespace) -> int:
    source, root = args.source, args.dataset or own_dataset()
    classes = ClassMap(args.map)
    if source and not source.exists():
        raise InputError(f"{source}: no such file or folder")
    if source and is_dataset(source):
        if args.dataset:
            raise InputError(f"{source} is a dataset itself: merge it with pigscore dataset import")
        source, root = None, source
    site, app = Site.from_flags(args), new_app()

    @app.get("/")
    def home() -> Response:
        return RedirectResponse("/label/")

    with ExitStack() as stack:
        stack.enter_context(closing(site))
        camera = incoming = None
        if args.camera is not None:
            camera = stack.enter_context(closing(OwnCamera(args.camera, mirrored=args.mirrored)))
        labelling = stack.enter_context(closing(add_labelling(app, args.models, camera=camera, dataset=root)))
        vision = labelling.models.vision()
        if source:
            incoming, unused = pictures_from(source, vision, classes, mirrored=args.mirrored, dataset=root)
            for line in unused:
                complain(line)
        Dataset.create(root)
        labelling.queue.start_worker(incoming)
        print(f"Labels are kept in {root}")
        site.serve(app, open_browser=not args.no_browser)
    return 0
