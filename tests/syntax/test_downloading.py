"""Stanza's own download and cache, against a server on the loopback interface."""

import json
import socket
import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from stanza.resources import common as resources

from markos.errors import ParserUnavailable
from markos.syntax import loading
from markos.syntax.choice import BUNDLED
from markos.syntax.parsing import parse
from markos.text.text import Text

TEXTS = [Text("x", ["Birds sing."])]


@pytest.fixture
def download_from(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[[int], None]:
    """Give Stanza an empty cache, and a local port in place of its own site."""

    def point_at(port: int) -> None:
        download = partial(resources.download_resources_json, resources_url=f"http://127.0.0.1:{port}")
        monkeypatch.setattr(resources, "download_resources_json", download)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(resources, "DEFAULT_MODEL_DIR", str(tmp_path / "cache"))
    return point_at


def test_another_language_is_downloaded_once(
    tmp_path: Path, download_from: Callable[[int], None], capfd: pytest.CaptureFixture[str]
) -> None:
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

    site = tmp_path / "site"
    site.mkdir()
    (site / "nl").symlink_to(BUNDLED / "en")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(site))) as server:
        listing = {
            "nl": json.loads((BUNDLED / "resources.json").read_text())["en"],
            "url": f"http://127.0.0.1:{server.server_port}/{{lang}}/{{filename}}",
        }
        (site / f"resources_{resources.DEFAULT_RESOURCES_VERSION}.json").write_text(json.dumps(listing))
        download_from(server.server_port)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            online = parse(TEXTS, lang="nl")
        finally:
            server.shutdown()
    assert online == parse(TEXTS)
    assert parse(TEXTS, lang="nl", parser="markos") == online
    assert capfd.readouterr() == ("", "")
    with pytest.raises(ParserUnavailable, match="no parser for the language 'tlh'"):
        parse(TEXTS, lang="tlh")
    with pytest.raises(ParserUnavailable, match="package 'nonesuch' has no"):
        parse(TEXTS, lang="nl", parser="nonesuch")


@pytest.mark.parametrize("silent", [False, True], ids=["refused", "unanswered"])
def test_offline_one_message_says_what_to_do(
    silent: bool, download_from: Callable[[int], None], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(loading, "LISTING_SECONDS", 0.5)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if silent:
            server.listen()
        download_from(server.getsockname()[1])
        with pytest.raises(ParserUnavailable, match=r"Can't download .* 'fr' .* --parser .* \.conllu"):
            parse(TEXTS, lang="fr")
