import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

from scorer.dataset.folder import Dataset
from scorer.dataset.labels import Hint
from scorer.dataset.parsing import archive
from scorer.vision.photo import open_photo
from tests.dataset.making import BOXES, TWO_PIGS, label, pigs_in, sideways, write

RIGHT = [("jowler", BOXES[0]), ("side_dot", BOXES[1])]
YAML = "names: [jowler, side_dot]\n"


@pytest.fixture
def bring(pigscore, tmp_path):
    def run(files, *flags):
        return pigscore("dataset", "import", write(tmp_path / "source", files), tmp_path / "set", *flags)

    return run


def yolo(labels=TWO_PIGS, names=YAML):
    return {"data.yaml": names, "images/train/a.jpg": None, "labels/train/a.txt": labels}


def coco(file_name="a.jpg", size=(200, 100), **first):
    annotations = [
        {"image_id": 7, "category_id": 5, "bbox": [20, 30, 40, 40], **first},
        {"image_id": 7, "category_id": 2, "bbox": [130, 40, 20, 20]},
    ]
    names = {0: "pig-poses", 2: "side_spot", 5: "Leaning Jowler"}
    return json.dumps(
        {
            "images": [{"id": 7, "file_name": file_name, "width": size[0], "height": size[1]}],
            "categories": [{"id": id, "name": name} for id, name in names.items()],
            "annotations": annotations,
        }
    )


def voc(*objects):
    def one(name, box, more=""):
        edges = "".join(f"<{e}>{n}</{e}>" for e, n in zip(("xmin", "ymin", "xmax", "ymax"), box, strict=True))
        return f"<object><name>{name}</name><bndbox>{edges}</bndbox>{more}</object>"

    return f"<annotation>{''.join(one(*each) for each in objects)}</annotation>"


def labelme(*shapes):
    return json.dumps(
        {"shapes": [dict(zip(("label", "points", "group_id"), s, strict=True)) for s in shapes]}
    )


LAYOUTS = {
    "names as a list": yolo(),
    "names as a map in another order": yolo(names="names:\n  1: side_dot\n  0: jowler\n"),
    "names with quoted numbers": yolo(names="names: {'1': Side-Dot, '0': JOWLER}"),
    "aliases": yolo(names="names: [Leaning Jowler, side_spot]"),
    "yaml from Windows": yolo(names="\ufeff\r\nnames:  \r\n\t0:\tjowler \r\n\r\n\t1: side_dot\t\r\n"),
    "paths from another machine": yolo(names="path: C:\\Users\\x\\pigs\ntrain: /content/train\n" + YAML),
    "labels from Windows": yolo("\ufeff\r\n0\t0.2\t0.5\t0.2\t0.4  \r\n\r\n 1  0.7 0.5 0.1 0.2 \r\n\r\n"),
    "decimal commas": yolo(TWO_PIGS.replace(".", ",")),
    "commas between numbers": yolo(TWO_PIGS.replace(" ", ",")),
    "numpy's savetxt": yolo("0.0e+00 2e-1 .5 .2 .4\n1.000 0.7 0.5 0.1 0.2"),
    "a line twice": yolo(TWO_PIGS + TWO_PIGS),
    "track numbers": yolo("0 0.2 0.5 0.2 0.4 3\n1 0.7 0.5 0.1 0.2 4\n"),
    "polygons": yolo("0 0.1 0.3 0.3 0.4 0.2 0.7\n1 0.65 0.4 0.75 0.4 0.75 0.6 0.65 0.6\n"),
    "keypoints": yolo(TWO_PIGS.replace("\n", " 0.9 0.9 2\n"), YAML + "kpt_shape: [1, 3]"),
    "Roboflow": {
        "data.yaml": "train: ../train/images\nval: ../valid/images\nnc: 2\n" + YAML,
        "README.roboflow.txt": "Exported",
        "valid/images/a.JPG": None,
        "valid/labels/a.txt": TWO_PIGS,
    },
    "CVAT": {
        "obj.names": "jowler\nside_dot\n",
        "obj.data": "classes = 2\n",
        "train.txt": "data/obj_train_data/a.png\n",
        "obj_train_data/a.png": None,
        "obj_train_data/a.txt": TWO_PIGS,
    },
    "Label Studio": {
        "classes.txt": "\ufeffjowler\r\nside_dot\r\n",
        "notes.json": '{"categories": []}',
        "images/a.jpg": None,
        "labels/a.txt": TWO_PIGS,
    },
    "val beside valid": {"data.yaml": YAML, "images/valid/a.jpg": None, "Labels/val/a.TXT": TWO_PIGS},
    "labels in one heap": {"data.yaml": YAML, "images/train/a.jpg": None, "labels/A.txt": TWO_PIGS},
    "COCO from Roboflow": {"train/_annotations.coco.json": coco(), "train/a.jpg": None},
    "COCO from another machine": {"result.json": "\ufeff" + coco("D:\\up\\A.JPG"), "images/a.jpg": None},
    "COCO polygons": {"x.json": coco(bbox=[], segmentation=[[20, 30, 60, 40, 30, 70]]), "a.jpg": None},
    "LabelMe with a pig in two parts": {
        "a.json": labelme(
            ("jowler", [[20, 30], [35, 70]], 0),
            ("side_dot", [[130, 40], [150, 60]], 0),
            ("jowler", [[40, 30], [60, 70]], 0),
        ),
        "a.jpg": None,
    },
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("zipped", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_every_layout_gives_the_same_labels(pigscore, tmp_path, files, zipped):
    source = write(tmp_path / "wrap" / "Schweine ü", files)
    if zipped:
        write(tmp_path / "wrap", {"__MACOSX/._a.jpg": b"resource fork"})
        source = shutil.make_archive(tmp_path / "packed", "zip", tmp_path / "wrap")
    assert pigscore("dataset", "import", source, tmp_path / "set").status == 0
    assert pigs_in(tmp_path / "set") == {"a": RIGHT}
    assert pigscore("dataset", "check", tmp_path / "set").status == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0 40 50 40 40", "pixels"),
        ("0 0.2 0.5 0.2", "expected"),
        ("0,0,2,0,5,0,2,0,4", "expected"),
        ("0 nan 0.5 0.2 0.2", "expected"),
        ("0 0.2 0.5 0 0.2", "empty"),
        ("0 1.5 0.5 0.2 0.2", "outside"),
        ("9 0.2 0.5 0.2 0.2", "--map"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(bring, tmp_path, line, cause):
    assert bring(yolo(f"{TWO_PIGS}\n{line}\n")).refused("a.txt:4", cause)
    assert not (tmp_path / "set").exists()


@pytest.mark.parametrize(
    ("files", "causes"),
    [
        (yolo(names="nc: 2\nnames: [jowler\n  x: ]: y"), ["data.yaml:3"]),
        (yolo(bytes(range(256))), ["a.txt"]),
        (yolo() | {"images/train/b.jpg": b"no picture"}, ["b.jpg"]),
        ({"x.json": '{"images":\n[}', "a.jpg": None}, ["x.json:2"]),
        ({"x.json": coco("b.jpg"), "a.jpg": None}, ["x.json", "b.jpg"]),
        ({"x.json": coco(bbox=[900, 0, 5, 5]), "a.jpg": None}, ["annotations.0", "outside"]),
        ({"x.json": coco(image_id=8), "a.jpg": None}, ["annotations.0", "id 8"]),
        ({"x.json": coco(size=(100, 200)), "a.jpg": None}, ["100×200"]),
        ({"notes.txt": "nothing"}, ["no pictures"]),
    ],
)
def test_other_faults_name_their_file(bring, files, causes):
    assert bring(files).refused(*causes)


@pytest.mark.parametrize(
    ("degrees", "box"), [(90, (40, 20, 60, 80)), (180, (20, 40, 80, 60)), (330, (19, 26, 81, 74))]
)
@pytest.mark.parametrize("format", ["coco", "voc"])
def test_a_rotated_box_gives_the_upright_box_round_it(bring, tmp_path, format, degrees, box):
    attribute = (
        f"<attributes><attribute><name>rotation</name><value>{degrees}</value></attribute></attributes>"
    )
    labels = {
        "coco": {"x.json": coco(bbox=[20, 40, 60, 20], attributes={"occluded": False, "rotation": degrees})},
        "voc": {"a.xml": voc(("jowler", (20, 40, 80, 60), attribute))},
    }
    bring(labels[format] | {"a.jpg": None})
    assert pigs_in(tmp_path / "set")["a"][0] == ("jowler", box)


@pytest.mark.parametrize("line", ["0 -0.1 0.5 0.1 0.3 0.3 0.5 0.1 1.2", "0 0.1 0.75 0.4 0.9"])
def test_a_box_that_reaches_past_the_edge_is_clipped(bring, tmp_path, line):
    bring(yolo(line))
    assert pigs_in(tmp_path / "set") == {"a": [("jowler", (0, 30, 60, 100))]}


def test_labelme_shapes_with_no_group_are_separate_pigs(bring, tmp_path):
    shapes = [("jowler", [box[:2], box[2:]], None) for box in BOXES]
    bring({"a.json": labelme(*shapes), "a.jpg": None})
    assert pigs_in(tmp_path / "set") == {"a": [("jowler", box) for box in BOXES]}


@pytest.mark.parametrize(
    "files",
    [
        {"data.yaml": YAML, "images/würfe 1.jpg": None, "labels/w%C3%BCrfe%201.txt": TWO_PIGS},
        {"data.yaml": YAML, "images/w%C3%BCrfe%201.jpg": None, "labels/würfe 1.txt": TWO_PIGS},
        {"x.json": coco("/data/local-files/?d=pigs%5Cw%C3%BCrfe%201.jpg"), "würfe 1.jpg": None},
        {"w%C3%BCrfe%201.xml": voc(*RIGHT), "würfe 1.jpg": None},
    ],
)
def test_names_match_whether_or_not_they_are_percent_encoded(bring, tmp_path, files):
    bring(files)
    assert list(pigs_in(tmp_path / "set").values()) == [RIGHT]


@pytest.mark.slow
@pytest.mark.parametrize("stem", ["frame_", "game_frame"])
def test_two_videos_whose_frames_have_the_same_names_stay_apart(bring, tmp_path, stem):
    frames = [f"{split}/{stem}{number:06}" for split in ("train", "test") for number in range(2)]
    bring({f"images/{frame}.jpg": None for frame in frames} | {f"labels/{frame}.txt": "" for frame in frames})
    pictures = list(Dataset.open(tmp_path / "set"))
    assert len({picture.clip for picture in pictures}) == 2
    assert [picture.split for picture in pictures] == [picture.origin.split("/")[1] for picture in pictures]


def test_a_zip_with_names_in_another_code_page_is_to_be_unpacked_first(pigscore, tmp_path):
    source = write(tmp_path / "source", {"x.json": coco("小猪.jpg"), "XXXX.jpg": None})
    packed = Path(shutil.make_archive(tmp_path / "pigs", "zip", source))
    packed.write_bytes(packed.read_bytes().replace(b"XXXX.jpg", "小猪.jpg".encode("gbk")))
    assert pigscore("dataset", "import", packed, tmp_path / "set").refused("unpack it first")


def test_unknown_classes_are_listed_and_can_be_mapped(bring, tmp_path):
    files = yolo(TWO_PIGS + "2 0.5 0.5 0.1 0.1", "names: [Wonky one, flat, pencil]")
    assert bring(files).refused("Wonky one", "flat", "pencil", "--map")
    assert bring({}, "--map", "flat=sideways").refused("--map flat=sideways")
    assert bring({}, "--map", "Wonky one=jowler,flat=side_dot", "--map", "pencil=ignore").status == 0
    assert pigs_in(tmp_path / "set") == {"a": RIGHT}


def test_numbers_alone_are_never_taken_for_poses(bring):
    assert bring({"images/a.jpg": None, "labels/a.txt": TWO_PIGS}).refused("'0', '1'", "--map")


def test_an_empty_label_file_is_no_pigs_and_a_missing_one_is_not_labelled(bring, pigscore, tmp_path):
    bring(yolo("") | {"images/train/b.jpg": None})
    assert pigs_in(tmp_path / "set") == {"a": [], "b": None}
    assert [path.name for path in (tmp_path / "set" / "images").rglob("*.jpg")] == ["a.jpg"]
    stats = pigscore("dataset", "stats", tmp_path / "set", "--json").lines[0]
    assert (stats["no_pigs"], stats["waiting"], stats["labelled"]) == (1, 1, 1)


@pytest.mark.parametrize(
    "files",
    [
        yolo("0 0.2 0.5 0.2 0.4 0.87\n"),
        yolo("0 0.2 0.5 0.2 0.4\n", "names: [pig]"),
        {"x.json": coco(score=0.8), "a.jpg": None},
    ],
)
def test_predictions_and_bare_boxes_wait_for_a_person(bring, tmp_path, files):
    bring(files)
    picture = Dataset.open(tmp_path / "set").get("a")
    assert picture.label is None and picture.proposal.pigs[0].box == pytest.approx(BOXES[0])


def test_overlapping_boxes_leave_the_relation_open(bring, tmp_path):
    bring(yolo("0 0.2 0.5 0.2 0.4\n1 0.3 0.5 0.2 0.4\n"), "--by", "model")
    found = Dataset.open(tmp_path / "set").get("a").label
    assert (found.relation, found.by) == (None, "model")


def test_equal_names_are_all_kept_and_a_second_import_adds_nothing(bring, tmp_path):
    files = yolo() | {"images/valid/a.jpg": None, "labels/valid/a.txt": "", "images/test/A.JPG": None}
    bring(files)
    before = pigs_in(tmp_path / "set")
    assert sorted(before.values(), key=str) == [None, RIGHT, []]
    assert len({name.casefold() for name in before}) == 3
    assert "3 there already" in bring({}).out
    assert pigs_in(tmp_path / "set") == before


def test_copies_of_one_photo_stay_in_one_split(bring, tmp_path):
    photo = (write(tmp_path, {"x.jpg": None}) / "x.jpg").read_bytes()
    bring(yolo() | {"images/train/a.jpg": photo, "images/val/b.jpg": photo, "labels/val/b.txt": TWO_PIGS})
    assert [(p.split, p.twin) for p in Dataset.open(tmp_path / "set")] == [("train", None), ("train", "a")]


def test_a_label_that_is_there_already_is_overwritten_only_on_request(bring, tmp_path):
    bring(yolo())
    assert "--replace" in bring({"labels/train/a.txt": ""}).out
    assert pigs_in(tmp_path / "set") == {"a": RIGHT}
    bring({}, "--replace")
    assert pigs_in(tmp_path / "set") == {"a": []}


@pytest.mark.slow
def test_a_recording_that_was_split_by_frame_comes_together(bring, tmp_path):
    frames = {"train": ["g_mp4-1", "g_mp4-2", "h_frame9"], "valid": ["g_mp4-3", "h_frame1", "h_frame2"]}
    files = {"data.yaml": YAML}
    for split, names in frames.items():
        for name in names:
            files |= {
                f"{split}/images/{name}_jpg.rf.1f.jpg": None,
                f"{split}/labels/{name}_jpg.rf.1f.txt": "",
            }
    bring(files)
    assert {(p.clip, p.split) for p in Dataset.open(tmp_path / "set")} == {("g_mp4", "train"), ("h", "val")}


def test_lists_of_pictures_give_their_splits(bring, tmp_path):
    bring({"data.yaml": YAML, "images/a.jpg": None, "labels/a.txt": "", "test.txt": "./images/a.jpg\n"})
    assert Dataset.open(tmp_path / "set").get("a").split == "test"


@pytest.mark.parametrize("orientation", [5, 6, 7, 8])
@pytest.mark.parametrize("style", ["yolo", "coco", "coco that ignores the tag"])
def test_boxes_land_on_the_pigs_of_a_turned_photo(bring, tmp_path, orientation, style):
    upright = np.zeros((100, 200, 3), np.uint8)
    upright[10:40, 20:60] = 255
    photo = tmp_path / "source" / "a.jpg"
    sideways(photo, upright, orientation)
    original = photo.read_bytes()
    if style == "yolo":
        bring({"data.yaml": YAML, "a.txt": "0 0.2 0.25 0.2 0.3"})
    elif style == "coco":
        bring({"x.json": coco(bbox=[20, 10, 40, 30])})
    else:
        with PIL.Image.open(photo) as raw:
            x1, y1, x2, y2 = raw.convert("L").point(lambda level: level > 128).getbbox()
        content = json.loads(coco(size=(100, 200), bbox=[x1, y1, x2 - x1, y2 - y1]))
        bring({"x.json": json.dumps(content | {"annotations": content["annotations"][:1]})})
    assert pigs_in(tmp_path / "set")["a"][0] == ("jowler", (20, 10, 60, 40))
    dataset = Dataset.open(tmp_path / "set")
    with PIL.Image.open(dataset.image_path(dataset.get("a"))) as stored:
        assert np.asarray(stored)[10:40, 20:60].mean() > 240
    assert photo.read_bytes() == original


SHEET = "file,pig_1,pig_2,relation\na.jpg,jowler,side_dot,apart\nb.jpg,,,touching\nc.jpg,trotter,,\n"


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", " \r\n\r\n"),
        SHEET.replace(",", ";"),
        SHEET.replace(",", "\t"),
        SHEET.replace(",", " , ").upper(),
        "sep=;\nOur pigs, summer;;;\n;;;\n" + SHEET.replace(",", ";") + ";;;\n",
        'Relation,Pig 2,Pig 1,File name\n,Side spot,"Leaning Jowler",C:\\x\\a.jpg\n'
        "Oinker,-,-,b.jpg\n,,Haxe,c.jpg",
    ],
)
def test_a_sheet_is_queued_however_it_was_saved(bring, tmp_path, sheet):
    assert bring({"labels.csv": sheet, "a.jpg": None, "b.jpg": None, "c.jpg": None}).status == 0
    pictures = list(Dataset.open(tmp_path / "set").pictures())
    hints = [Hint(("jowler", "side_dot"), "apart"), Hint((), "touching"), Hint(("trotter",))]
    assert [(p.hint, p.label) for p in pictures] == [(hint, None) for hint in hints]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b.jpg,flying,,", "--map"),
        ("b.jpg,trotter,,apart", "two poses"),
        ("b.jpg,,,near", "near"),
        ("z.jpg,trotter,,", "z.jpg"),
        ("a.jpg,snouter,,", "earlier row"),
    ],
)
def test_a_bad_row_is_named(bring, row, cause):
    sheet = f"file,pig_1,pig_2,relation\na.jpg,trotter,,\n{row}\n"
    assert bring({"labels.csv": sheet, "a.jpg": None, "b.jpg": None}).refused("labels.csv:3", cause)


def test_real_photos_are_queued_with_their_poses(pigscore, real, tmp_path):
    assert "17 queued" in pigscore("dataset", "import", real / "pairs-wood", tmp_path / "set").out
    assert Dataset.open(tmp_path / "set").get("01").hint == Hint(("jowler", "jowler"), "apart")


def test_one_dataset_merges_into_another(pigscore, tmp_path):
    first = Dataset.create(tmp_path / "first")
    image = open_photo(write(tmp_path, {"x.png": None}) / "x.png")
    first.add("a", image, label("jowler", "side_dot"), clip="c")
    first.add("b", image[::-1], None, clip="c")
    pigscore("dataset", "import", first.root, tmp_path / "set")
    assert pigs_in(tmp_path / "set") == {"a": RIGHT, "b": None}
    assert pigscore("dataset", "import", first.root, first.root).refused("itself")


@pytest.mark.parametrize("name", ["../out.txt", "a/../../out.txt", "..\\out.txt", "C:/out.txt", "absolute"])
def test_a_zip_cannot_write_outside_its_folder(pigscore, tmp_path, monkeypatch, name):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as packed:
        packed.writestr(zipfile.ZipInfo(str(tmp_path / "out.txt") if name == "absolute" else name), "x")
    assert pigscore("dataset", "import", tmp_path / "bad.zip", tmp_path / "set").refused("bad.zip", "outside")
    assert [path.name for path in tmp_path.iterdir()] == ["bad.zip"]


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_FILE_BYTES", "MOST_FILES"])
def test_a_zip_cannot_unpack_past_the_limits(pigscore, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 2)
    packed = shutil.make_archive(tmp_path / "big", "zip", write(tmp_path / "source", yolo()))
    assert pigscore("dataset", "import", packed, tmp_path / "set").refused("big.zip", "limit")


def test_faults_in_a_zip_are_named_by_the_zip(pigscore, tmp_path):
    packed = shutil.make_archive(tmp_path / "pigs", "zip", write(tmp_path / "source", yolo("0 1 2")))
    assert pigscore("dataset", "import", packed, tmp_path / "set").refused("pigs.zip", "a.txt:1")
    (tmp_path / "pigs.zip").write_bytes((tmp_path / "pigs.zip").read_bytes()[:500])
    assert pigscore("dataset", "import", packed, tmp_path / "set").refused("pigs.zip", "unpacked")


def test_a_folder_of_other_files_is_not_made_a_dataset(bring, tmp_path):
    write(tmp_path / "set", {"taxes.txt": "mine"})
    assert bring(yolo()).refused("other files")
