"""A small web server on loopback, for a test to play another site with."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Asked:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))


class HangUp(Exception):
    """Close the connection without a reply."""


class OnLoopback:
    """A server in a thread of this process, for the length of a `with` block."""

    def serving(self, server_class, handler, scheme):
        self.server = server_class(("127.0.0.1", 0), handler)
        self.url = f"{scheme}://127.0.0.1:{self.server.server_address[1]}"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *details):
        self.server.shutdown()
        self.server.server_close()


class Loopback(OnLoopback):
    """Subclasses define `answer(asked)`, which gives (status, body) or (status, body, headers)."""

    def __enter__(self):
        site = self

        class Handler(BaseHTTPRequestHandler):
            def serve(self):
                url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
                try:
                    asked = Asked(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body)
                    status, content, *headers = site.answer(asked)
                except HangUp:
                    return
                is_page = isinstance(content, str)
                self.send_response(*(status if isinstance(status, tuple) else [status]))
                self.send_header("Content-Type", "text/html; charset=utf-8" if is_page else "application/json")
                for name, value in dict(*headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write((content if is_page else json.dumps(content)).encode())

            do_GET = do_POST = serve

            def log_message(self, *details):
                pass

        return self.serving(ThreadingHTTPServer, Handler, "http")
