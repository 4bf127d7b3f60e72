"""Network cameras, each served on this computer. Other addresses are only parsed."""

from contextlib import closing

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.capture.address import StreamAddress, settings_key
from scorer.capture.sources import parse_source
from scorer.errors import InputError
from tests.capture.watching import frame_where, grey, opened
from tests.mjpeg import MjpegCamera, self_signed

ADDRESSES = [
    "rtsp://ann:{}@camera.local:554/live",
    "http://camera.local/user=ann_password={}_channel=1.sdp",
    "https://camera.local/video?key={}",
    "rtsp:/ann:{}@camera.local/live",
    "ann:{}@camera.local/live",
    "pigs://ann:{}@camera.local",
]


@pytest.mark.slow
@given(st.sampled_from(ADDRESSES), st.text("/#?@:[]%7 ", max_size=4), st.text("/#?@:[]%7 ", max_size=2))
def test_no_part_of_a_password_is_shown_or_stored(template, middle, before):
    address = template.format(f"{before}first{middle}second")
    try:
        spec = parse_source(address)
        shown = f"{spec} {spec.label} {settings_key(spec.url)}"
    except InputError as error:
        shown = str(error.to_dict())
    assert "first" not in shown and "second" not in shown


def test_a_password_that_breaks_the_address_gets_advice():
    with pytest.raises(InputError, match=r"%2F.*%23"):
        parse_source("rtsp://ann:sec/ret@camera.local/live")


@pytest.mark.parametrize(
    ("host", "local"),
    [
        *[
            (host, True)
            for host in ("192.168.1.20", "10.0.0.5", "[fd00::5]", "localhost", "cam", "cam.local")
        ],
        *[
            (host, False)
            for host in ("8.8.8.8", "example.com", "local.example.com", "134744072", "0x8080808")
        ],
    ],
)
def test_only_addresses_on_a_home_network_are_local(host, local):
    assert StreamAddress.parse(f"https://ann:secret@{host}:8080/video").is_local is local


def test_a_stream_that_is_not_there_is_named_by_its_host_alone(pigscore):
    with MjpegCamera(grey(100)) as camera:
        url = camera.url.replace("//", "//ann:secret@") + "/secret?key=secret"
    result = pigscore("play", "--source", url, "--port", "0", "--no-browser")
    assert result.refused(f"http://127.0.0.1:{camera.port}: cannot open the stream")
    assert "secret" not in result.err


@pytest.mark.slow
def test_a_stream_of_a_still_table_is_never_lost(impatient):
    with MjpegCamera(grey(100)) as camera, closing(opened(camera.url)) as source:
        camera.frozen = True
        assert frame_where(source, lambda frame: frame and frame.time > 1.5)


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/video", "/shot.jpg", "/cgi-bin/snapshot.cgi?user=a%2Fb"])
def test_a_stream_or_a_snapshot_address_plays_stops_and_returns(impatient, path):
    with (
        MjpegCamera(grey(100)) as camera,
        closing(opened(f"http://ann:a%23b%2Fc@127.0.0.1:{camera.port}{path}")) as source,
    ):
        assert frame_where(source, bool).image.shape == (48, 64, 3)
        frame_where(source, lambda frame: frame and frame.time > 0.5 and not frame.after_break)
        camera.stop()
        frame_where(source, lambda _: source.lost)
        camera.show([grey(200)])
        camera.start()
        assert frame_where(source, lambda frame: frame and frame.image[20, 20, 0] > 190).after_break
    assert {asked for asked, _ in camera.requests} == {path}


def test_a_certificate_is_checked_except_on_the_home_network(tmp_path, monkeypatch):
    def plays(url):
        with closing(opened(url)) as source:
            return frame_where(source, bool).image.shape == (48, 64, 3)

    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    with MjpegCamera(grey(100), tls=self_signed(tmp_path, "localhost")) as camera:
        assert plays(camera.url)
        monkeypatch.setattr(StreamAddress, "is_local", False)
        by_name = camera.url.replace("127.0.0.1", "localhost")
        asked = len(camera.requests)
        with pytest.raises(InputError, match="certificate"):
            opened(by_name)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "phone.pem"))
        with pytest.raises(InputError, match="certificate"):
            opened(camera.url)  # the certificate is for another name
        assert len(camera.requests) == asked
        assert plays(by_name)


def test_nothing_is_sent_to_an_rtsps_camera_whose_certificate_is_not_trusted(tmp_path, monkeypatch):
    monkeypatch.setattr(StreamAddress, "is_local", False)
    with MjpegCamera(grey(100), tls=self_signed(tmp_path, "localhost")) as camera:
        for trusted, sent in (("", []), (str(tmp_path / "phone.pem"), [b"OPTIONS"])):
            monkeypatch.setenv("SSL_CERT_FILE", trusted)
            with pytest.raises(InputError):  # the stand-in speaks only HTTP
                opened(f"rtsps://localhost:{camera.port}/live")
            assert [line.split()[0] for line in camera.first_lines] == sent


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/video", "/shot.jpg"])
def test_a_picture_over_8k_is_refused_at_the_start_and_later(monkeypatch, impatient, path):
    jpeg = cv2.imencode(".jpg", np.zeros((6400, 6400), np.uint8))[1].tobytes()
    with MjpegCamera(grey(100)) as camera:
        url = camera.url.replace("/video", path)
        with closing(opened(url)) as source:
            frame_where(source, bool)
            monkeypatch.setattr(camera, "jpeg", lambda _: jpeg)
            frame_where(source, lambda _: source.lost and "larger than 8K" in str(source.trouble))
        with pytest.raises(InputError, match="larger than 8K"):
            opened(url)
