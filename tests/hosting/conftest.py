import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


class Mastodon(BaseHTTPRequestHandler):
    """As much of its API as posting needs. It refuses the token `revoked`."""

    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        accepted = self.path == "/api/v1/statuses" and self.headers["Authorization"] != "Bearer revoked"
        if accepted:
            self.server.posts.append(sent["status"])
        self.send_response(200 if accepted else 401)
        self.end_headers()
        self.wfile.write(b'{"id": "1"}')

    def log_message(self, *_):
        pass


@pytest.fixture
def mastodon():
    with HTTPServer(("127.0.0.1", 0), Mastodon) as server:
        server.posts = []
        server.url = lambda token="token": f"mastodon://{token}@127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def shell():
    """Runs a script in a folder, with these variables set."""

    def run(script, folder, status=0, **variables):
        environment = os.environ | {"no_proxy": "127.0.0.1"} | {name: str(each) for name, each in variables.items()}
        done = subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
