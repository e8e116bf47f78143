"""The preview's address. It answers only to itself, under a random token, and opens no file for a request."""

import errno
import json
import secrets
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl

from liferender.cli.console import explained
from liferender.cli.preview.session import Session
from liferender.cli.preview.showing import empty_player
from liferender.cli.preview.worker import Cancelled
from liferender.errors import LiferenderError

_HOST = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; connect-src 'self'; img-src data:; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'none'",
}


class Server(ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 64
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.

    def __init__(self, port: int, session: Session) -> None:
        try:
            super().__init__((_HOST, port), _Handler)
        except OSError as error:
            why = "is taken" if error.errno == errno.EADDRINUSE else f"cannot be used: {error.strerror}"
            raise LiferenderError(f"port {port} {why}\n  Give another, or leave --port out.") from None
        self.session, self.page, self.token = session, _page(), secrets.token_urlsafe(16)
        self.host = f"{_HOST}:{self.server_address[1]}".removesuffix(":80")
        self.address = f"http://{self.host}/{self.token}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A tab that was closed is no error."""


def _page() -> bytes:
    """The player's own page, with the preview around it."""
    style, parts, script = (
        files(__package__).joinpath(f"preview.{kind}").read_text("utf-8") for kind in ("css", "html", "js")
    )
    added = f'<style>{style}</style>\n{parts}<script type="module">{script}</script>\n</body>'
    return empty_player().replace(b"</body>", added.encode())


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        token, slash, name = path[1:].partition("/")
        is_invited = secrets.compare_digest(token.encode(), self.server.token.encode())
        if self.headers.get_all("Host") != [self.server.host] or not is_invited:
            self._send(HTTPStatus.FORBIDDEN, b"Open the address that liferender printed.\n", "text/plain")
        elif slash and not name:
            self._send(HTTPStatus.OK, self.server.page, "text/html")
        elif name not in self.server.session.questions:
            self._send(HTTPStatus.NOT_FOUND, b"The preview serves no files.\n", "text/plain")
        else:
            self._send(HTTPStatus.OK, json.dumps(self._answer(name, query)).encode(), "application/json")

    def _answer(self, name: str, query: str) -> object:
        try:
            return self.server.session.questions[name](**dict(parse_qsl(query)))
        except Cancelled:
            return {"isCancelled": True}
        except Exception as error:
            return {"error": explained(error)}

    def _send(self, status: HTTPStatus, content: bytes, kind: str) -> None:
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(content))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass
