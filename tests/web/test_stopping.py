"""Stopping the server while clients have stalled, and its limits on event streams and on refusals."""

import socket
from contextlib import ExitStack

from scorer.web.guard import MAX_EVENT_STREAMS
from tests.browser import PATIENCE, wait_for
from tests.web.players import command

LARGE_FILE = "/static/poses/jowler.png"


def test_stopping_with_stalled_clients_is_quiet_and_a_refusal_is_short(serve):
    server = serve("play", "--source", "none", "--players", "Ann,Bo")
    for fields in ({"action": "throw", "throw": "pig " * 10**5}, {"action": "x" * 10**6}):
        refusal = command(server, **fields)
        assert refusal.is_client_error and len(refusal.content) < 1200

    head = f"HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {server.token}\r\n"
    requests = (
        f"GET {LARGE_FILE} {head}\r\n" * 200,  # more than the buffers hold, and never read
        f"GET /api/events {head}\r\n",
        f"POST /api/camera/frames?device=a {head}Content-Length: 9999\r\n\r\nhalf a frame",
    )
    with ExitStack() as stack:
        for request in requests:
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            client.connect(("127.0.0.1", int(server.port)))
            client.sendall(request.encode())
        for _ in range(200):  # the server takes turns, so the first client's answers are out after these
            server.http.get(LARGE_FILE)
        server.http.post("/api/quit").raise_for_status()
        assert server.process.wait(PATIENCE) == 0
    assert "Traceback" not in server.output and "ERROR" not in server.output


def test_event_streams_are_limited_and_a_closed_one_makes_room(serve):
    server = serve("play", "--source", "none")

    def status_of_another():
        with server.http.stream("GET", "/api/events") as stream:
            return stream.status_code

    with ExitStack() as stack:
        streams = [
            stack.enter_context(server.http.stream("GET", "/api/events")) for _ in range(MAX_EVENT_STREAMS)
        ]
        assert {stream.status_code for stream in streams} == {200}
        assert (status_of_another(), server.http.get("/api/state").status_code) == (429, 200)
        streams[0].close()
        wait_for(lambda: status_of_another() == 200)
