"""Stanza's own download and cache, against a server on the loopback interface."""

import json
import shutil
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import torch
from stanza.resources import common as resources

from markos.errors import ParserUnavailable
from markos.syntax import pipeline
from markos.syntax.choice import BUNDLED
from markos.syntax.parsing import parse
from markos.syntax.stock import loading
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


@pytest.fixture
def site(tmp_path, download_from):
    """A server that offers the bundled models as Dutch ones."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

    folder = tmp_path / "site"
    folder.mkdir()
    (folder / "nl").symlink_to(BUNDLED / "en")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(folder))) as server:
        server.listing = {
            "nl": json.loads((BUNDLED / "resources.json").read_text())["en"],
            "url": f"http://127.0.0.1:{server.server_port}/{{lang}}/{{filename}}",
        }
        (folder / f"resources_{resources.DEFAULT_RESOURCES_VERSION}.json").write_text(json.dumps(server.listing))
        download_from(server.server_port)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
    pipeline._parser.cache_clear()


def test_another_language_is_downloaded_once(site, capfd):
    online = parse(TEXTS, lang="Dutch")
    with pytest.raises(ParserUnavailable, match=r"no parser for the language 'tlh'. Check --lang.$"):
        parse(TEXTS, lang="tlh")
    site.shutdown()
    site.server_close()
    assert online == parse(TEXTS)
    assert parse(TEXTS, lang="nl", parser="markos") == online
    assert capfd.readouterr() == ("", "")
    with pytest.raises(ParserUnavailable, match="package 'nonesuch' has no"):
        parse(TEXTS, lang="nl", parser="nonesuch")


@pytest.mark.parametrize(
    "age",
    [
        lambda listing: listing.replace('"nl"', '"af"'),
        lambda listing: listing.replace('"md5": "', '"md5": "0'),
        lambda listing: listing.replace("markos", "withdrawn"),
        lambda listing: listing[:40],
    ],
    ids=["no such language", "other checksums", "other models", "cut short"],
)
def test_a_stale_listing_is_refreshed(site, tmp_path, age):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "resources.json").write_text(age(json.dumps(site.listing)))
    assert parse(TEXTS, lang="nl") == parse(TEXTS)


def test_a_parser_that_needs_transformers_names_the_extra(site, tmp_path, monkeypatch):
    saved = torch.load(BUNDLED / "en/pos/markos.pt")
    saved["config"]["bert_model"] = str(tmp_path / "transformer")
    path = shutil.copytree(BUNDLED / "en", tmp_path / "cache" / "nl") / "pos/markos.pt"
    torch.save(saved, path)
    site.listing["nl"]["pos"]["markos"]["md5"] = resources.get_md5(path)
    (tmp_path / "cache" / "resources.json").write_text(json.dumps(site.listing))
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(ParserUnavailable, match=r'pip install "\.\[transformers\]"'):
        parse(TEXTS, lang="nl")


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
