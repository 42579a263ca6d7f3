import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ingest.sources.entry import Entry, Problem
from ingest.sources.network.limits import Limits
from ingest.sources.options import ReadOptions
from ingest.sources.reading import read_source
from ingest.sources.web import Web


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append(self.path)
        answer = self.server.routes.get(self.path, self.server.routes.get("*"))
        with suppress(ConnectionError):
            if callable(answer):
                answer(self)
            else:
                self.reply(answer or b"", 404 if answer is None else 200)

    def reply(self, body, status=200, headers=None):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve():
    """Starts servers on loopback. A route is bytes, JSON or a function of the request."""
    servers = []

    def start(routes=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.routes, server.requests = routes or {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.closing = threading.Event()
        server.handle_error = lambda *_: None  # clients hang up on purpose
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.closing.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def web(tmp_path_factory):
    with Web(tmp_path_factory.mktemp("downloads"), limits=Limits(interval=0, backoff=0.01)) as web:
        yield web


@pytest.fixture
def write(tmp_path):
    def write(name, content=b"picture"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read_all(web):
    """A source's entries and its problems, as text."""

    def read_all(source, language="en", **options):
        items = list(read_source(source, web, ReadOptions(language=language, **options)))
        problems = [str(item) for item in items if isinstance(item, Problem)]
        return [item for item in items if isinstance(item, Entry)], problems

    return read_all


@pytest.fixture
def read(read_all):
    """The entries of a source that has no problems."""

    def read(source, **options):
        entries, problems = read_all(source, **options)
        assert problems == []
        return entries

    return read
