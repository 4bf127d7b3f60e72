"""A network camera on localhost."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2


class MjpegCamera:
    """Serves, in real time, whatever `show` was last given. Use it in a `with` block.

    It holds the last picture with a flickering corner, as a real sensor never repeats itself.
    """

    def __init__(self, image, rate=15):
        self.rate, self.port, self.frozen = rate, 0, False
        self._images, self._since = [image], time.monotonic()
        self.start()
        self.url = f"http://127.0.0.1:{self.port}/video"

    def show(self, images):
        """Play these BGR pictures at the camera's rate, from now."""
        self._images, self._since = list(images), time.monotonic()

    def _jpeg(self, count):
        images = self._images
        image = images[min(int((time.monotonic() - self._since) * self.rate), len(images) - 1)].copy()
        image[:2, :2] = 0 if self.frozen else count * 37 % 256
        return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()

    def start(self):
        """Come (back) up, on the same port."""
        camera, stopped = self, threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                count = 0
                while not stopped.wait(1 / camera.rate):
                    count += 1
                    jpeg = camera._jpeg(count)
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                    try:
                        self.wfile.write(head.encode() + jpeg + b"\r\n")
                    except OSError:
                        return

            def log_message(self, *_):
                pass

        self._stopped, self._server = stopped, ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
