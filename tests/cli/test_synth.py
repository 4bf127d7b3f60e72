import av
import pytest

from scorer.dataset.folder import Dataset
from scorer.recording.log import read_log

pytestmark = pytest.mark.slow

for package in ("moderngl", "mujoco", "scipy"):
    pytest.importorskip(package)

SMALL = "--size", "192x128"


def labels(root):
    return [picture.label for picture in Dataset.open(root)]


def test_the_same_seed_gives_the_same_labels_even_if_stopped(pigscore, tmp_path):
    whole, resumed = tmp_path / "größer eins", tmp_path / "resumed"
    for out, count in ((whole, 5), (resumed, 2), (resumed, 5)):
        assert pigscore("synth", out, "--count", count, "--seed", 7, *SMALL).status == 0
    assert len(labels(whole)) == 5
    assert labels(whole) == labels(resumed)
    assert len(list(whole.glob("labels/*/*.txt"))) == 5
    assert (whole / "contact-sheet.jpg").is_file()


def test_other_pictures_of_the_same_name_are_kept(pigscore, tmp_path):
    out = tmp_path / "out"
    pigscore("synth", out, "--count", 1, "--kind", "Near", *SMALL)
    before = labels(out)
    assert pigscore("synth", out, "--count", 2, "--kind", "near", "--size", "256x128").refused(out, "--seed")
    assert labels(out) == before


def test_a_game_is_a_video_and_its_log(pigscore, tmp_path):
    video = tmp_path / "new folder" / "spiel ü.mp4"
    words = "--throws", 2, "--roll", "Oinker", "--trouble", "resize,black-start", *SMALL
    assert pigscore("synth", "game", video, *words).status == 0
    log = read_log(video.with_suffix(".jsonl"))
    assert sorted(line.relation for line in log.throws) == ["apart", "touching"]
    with av.open(str(video)) as container:
        frames = [(frame.time, frame.width) for frame in container.decode(video=0)]
    assert [time for time, _ in frames] == pytest.approx([k / 30 for k in range(len(frames))])
    assert (frames[0][1], frames[-1][1]) == (192, 144)
    assert frames[-1][0] > log.throws[-1].time + 1
    assert pigscore("synth", "game", video).refused(video, "exists")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("out --count 0", "--count"),
        ("out --seed -1", "--seed"),
        ("out --size 640", "1280x720"),
        ("out --size 99999x480", "4,096"),
        ("out --kind cows", "cows"),
        ("out --throws 3", "synth game"),
        ("out more.mp4", "more.mp4"),
        ("game", ".mp4"),
        ("game a.avi", "a.avi"),
        ("game a.mp4 --count 3", "--count"),
        ("game a.mp4 --size 641x480", "even"),
        ("game a.mp4 --trouble earthquake", "hand_over"),
        ("game a.mp4 --roll triple", "double_jowler"),
        ("game a.mp4 --throws 2 --trouble quick", "need 3 throws"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(pigscore, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    assert pigscore("synth", *words.split()).refused(cause)
    assert not list(tmp_path.iterdir())
