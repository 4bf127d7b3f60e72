"""A network camera on localhost."""

import ssl
import threading
import time
from contextlib import suppress
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


def self_signed(folder, host="phone"):
    """A server's TLS context as a phone app makes it: signed by itself, and by default for another name."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={host}")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2090, 1, 1))
        .add_extension(x509.BasicConstraints(True, None), True)
        .sign(key, hashes.SHA256())
    )
    path = folder / "phone.pem"
    path.write_bytes(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        + certificate.public_bytes(Encoding.PEM)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


class MjpegCamera:
    """Serves, in real time, whatever `show` was last given. Use it in a `with` block.

    It holds the last picture with a flickering corner, as a real sensor never repeats itself. Any other path
    than /video gives one JPEG for each request.
    """

    def __init__(self, image, rate=15, tls=None):
        self.rate, self.port, self.frozen = rate, 0, False
        self._images, self._since = [image], time.monotonic()
        self._tls = tls  # a server's ssl.SSLContext
        self.requests = []  # the path and the Authorization header of each
        self.first_lines = []  # of requests in any protocol
        self.start()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}/video"

    def show(self, images):
        """Play these BGR pictures at the camera's rate, from now."""
        self._images, self._since = list(images), time.monotonic()

    def jpeg(self, count):
        images = self._images
        image = images[min(int((time.monotonic() - self._since) * self.rate), len(images) - 1)].copy()
        image[:2, :2] = 0 if self.frozen else count * 37 % 256
        return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()

    def start(self):
        """Come (back) up, on the same port."""
        camera, stopped = self, threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def parse_request(self):
                camera.first_lines.append(self.raw_requestline)
                return super().parse_request()

            def do_GET(self):
                camera.requests.append((self.path, self.headers["Authorization"]))
                self.send_response(200)
                if not self.path.startswith("/video"):
                    jpeg = camera.jpeg(len(camera.requests))
                    self.send_header("Content-Type", "image/jpeg")
                    self.send_header("Content-Length", str(len(jpeg)))
                    self.end_headers()
                    with suppress(OSError):
                        self.wfile.write(jpeg)
                    return
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                count = 0
                while not stopped.wait(1 / camera.rate):
                    count += 1
                    jpeg = camera.jpeg(count)
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                    try:
                        self.wfile.write(head.encode() + jpeg + b"\r\n")
                    except OSError:
                        return

            def log_message(self, *_):
                pass

        self._stopped, self._server = stopped, ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        if self._tls:
            self._server.socket = self._tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
