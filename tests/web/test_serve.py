"""The `serve` command."""

import contextlib
import json
import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

SERVE = [sys.executable, "-m", "markos", "serve"]


@pytest.mark.parametrize("has_model", [True, False])
def test_it_serves_on_loopback_until_interrupted(db, tmp_path, has_model):
    command = [*SERVE, "--port", "0", *(["--db", db] if has_model else [])]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stderr.readline())[1]
            with contextlib.closing(HTTPConnection("127.0.0.1", int(port), timeout=30)) as connection:
                connection.request("GET", "/api/state")
                assert bool(json.load(connection.getresponse())["models"]) == has_model
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=30) == ("", "")
        finally:
            server.kill()
    assert server.returncode == 0
    assert not list(tmp_path.iterdir())


def failure(folder, *arguments):
    done = subprocess.run([*SERVE, *arguments], cwd=folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    [message] = done.stderr.splitlines()
    return message


def test_a_busy_port_gets_one_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use" in failure(tmp_path, "--port", port)


def test_a_named_model_has_to_exist(tmp_path):
    assert "no model at lost.json" in failure(tmp_path, "--db", "lost.json", "--port", "0")
