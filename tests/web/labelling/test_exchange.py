"""Import and export on the labelling page."""

import shutil

import pytest
from playwright.sync_api import expect

from scorer.dataset.folder import Dataset, encode, own_dataset, yolo_line
from scorer.pixels import Box
from tests.browser import serious_findings
from tests.dataset.making import pigs_in, table, write
from tests.web.labelling.owners import open_when_read, press, settled
from tests.web.players import FIVE, cut_off


def labelled(name, number, places=None):
    image, true_places = table(FIVE, number)
    boxes = [Box(x - 24, y - 22, x + 24, y + 22) for x, y in places or true_places]
    lines = [yolo_line(kind, box, *image.shape[1::-1]) for kind, box in enumerate(boxes)]
    return {f"{name}.jpg": encode(image), f"{name}.txt": "".join(lines)}


def test_a_zip_is_imported_with_its_classes_explained_and_exported_again(
    serve, open_page, pigscore, tmp_path
):
    files = {"classes.txt": "<b>steht</b>\nside_dot", **labelled("good", 1)}
    source = write(tmp_path / "source", files | labelled("bad", 2, [(400, 380), (300, 380)]))
    _, page = open_when_read(serve, open_page, width=390, height=664, locale="de-DE")
    page.click("nav [data-step=exchange]")
    expect(page.locator("#exports")).to_be_hidden()
    page.set_input_files("#zip", shutil.make_archive(tmp_path / "pigs", "zip", source))
    page.get_by_label("<b>steht</b>").select_option("trotter")
    assert cut_off(page) == [] and not serious_findings(page)
    page.click("#import-result button")
    for text in ("pigs.zip ist importiert", "1 beschriftet", "1 offen", "wo kein Rahmen ist"):
        expect(page.locator("#import-result")).to_contain_text(text)

    page.click("nav [data-step=label]")
    expect(page.locator("#remark")).to_contain_text("wo kein Rahmen ist")
    settled(page)
    page.click("[data-do=reread]")
    expect(page.locator("#verdict")).to_have_text("Stimmt es jetzt?")
    press(page, "Enter")
    centres = [pig.box.centre for pig in Dataset.open(own_dataset()).get("bad").label.pigs]
    assert centres == [pytest.approx(place, abs=12) for place in table(FIVE, 2)[1]]

    page.click("nav [data-step=exchange]")
    for format in ("yolo", "coco"):
        with page.expect_download() as download:
            page.click(f"[href$={format}]")
        download.value.save_as(packed := tmp_path / download.value.suggested_filename)
        assert packed.name == f"pigs-{format}.zip"
        assert "2 labelled" in pigscore("dataset", "import", packed, tmp_path / format).out
        assert pigs_in(tmp_path / format) == pigs_in(own_dataset())
