"""The light install."""

import io
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from manual import ROOT, block

from markos.cli.main import main

MOST_BYTES = 250_000_000
WORKING = [
    "--help",
    "gen -n 3 --words 9 --include river --avoid-file blocked.txt --format jsonl",
    "gen --total-words 100",
    "gen --classic --db db.json",
    "gen --about water --surprise 0.8",
    "book --total-words 200",
    "poem haiku",
    "rate --json",
    "info",
    "export conllu",
    "chain gen --db chain.bin",
]
REFUSED = [
    "train story.txt",
    "train --add page.html",
    "parse story.txt",
    "chain train page.html",
    "vary 'Birds sing.'",
    "serve --port 0",
]


def pins(name):
    return dict(re.findall(r"(?m)^([\w.-]+)==(\S+)", (ROOT / name).read_text()))


def test_the_lists_of_packages_agree():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert {re.match(r"[\w.-]+", each)[0] for each in declared} <= pins("requirements.txt").keys()
    assert pins("requirements-generate.txt").items() <= pins("requirements.txt").items()
    for page in ("README.md", "docs/installing.md", "markos/errors.py"):
        assert set(re.findall(r"torch==([\d.]+)", (ROOT / page).read_text("utf-8"))) == {
            pins("requirements.txt")["torch"]
        }


@pytest.mark.parametrize("package", ["torch", "stanza", "lxml"])
def test_training_without_a_package_says_what_to_install(package, tmp_path):
    (tmp_path / "page.html").write_text("<p>Birds sing.</p>")
    script = f"""
import sys
sys.modules[{package!r}] = None
import markos
try:
    markos.train(markos.read({str(tmp_path)!r}))
except markos.ParserUnavailable as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert re.search(f"package {package} is missing.*pip install \\.", done.stdout)


def test_output_has_no_carriage_returns_where_the_system_would_add_them(sample_db, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n"))
    with pytest.raises(SystemExit):
        main(["export", "conllu", "--db", str(sample_db)])
    sys.stdout.flush()
    assert sys.stdout.buffer.getvalue().startswith(b"# sent_id = 1\n")


def disk_usage(folder):
    return sum(path.lstat().st_blocks * 512 for path in folder.rglob("*"))


@pytest.mark.installs
def test_a_fresh_light_install_is_small_and_posts(tmp_path, shell, mastodon, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    clone, bot = tmp_path / "markos", tmp_path / "bot"
    for name in shell("git ls-files", ROOT).stdout.splitlines():
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
    full = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": clone}
    shell('pip() { python -m pip "$@"; }\n' + block("docs/bot.md", "sh", "pip wheel"), clone, **full)
    shell("markos chain train sample.txt --db ../bot/chain.bin", clone, **full)
    (bot / "db.json.index").unlink()
    (bot / "post.py").write_text(block("docs/bot.md", "python"), "utf-8")
    with zipfile.ZipFile(next(bot.glob("*.whl"))) as wheel:
        assert set(shell("git ls-files markos", ROOT).stdout.splitlines()) <= set(wheel.namelist())
        assert any(name.endswith("LICENSES/Apache-2.0.txt") for name in wheel.namelist())

    shell(f'"{sys.executable}" -m venv ../bot/.venv', clone)
    light = {"PATH": f"{bot / '.venv/bin'}{os.pathsep}{os.environ['PATH']}"}
    shell(block("docs/installing.md", "sh", "requirements-generate.txt"), clone, **light)
    print(f"\nThe light install takes {(size := disk_usage(bot / '.venv')) / 1e6:.0f} MB.")
    assert size <= MOST_BYTES
    assert not re.search("torch|stanza", shell("pip list", bot, **light).stdout)

    (bot / "db").mkdir()
    shutil.copy(bot / "db.json", bot / "db")
    for command in WORKING:
        assert shell(f"echo The river rose. | markos {command}", bot, **light).stdout
    (bot / "story.txt").write_text("Birds sing.")
    (bot / "page.html").write_text("<p>Birds sing.</p>")
    for command in REFUSED:
        assert re.fullmatch(
            r"markos: .*full install.*pip install.*\n", shell(f"markos {command}", bot, 1, **light).stderr
        )
    assert (bot / "db/db.json").read_bytes() == (bot / "db.json").read_bytes()
    shell("markos forget sample.txt", bot, **light)

    shell(block("docs/bot.md", "sh", "python3 -m venv").partition("\n")[2], bot)
    shell("python post.py; python post.py haiku", bot, BOT_URL=mastodon.url(), **light)
    sentence, haiku = mastodon.posts
    assert f"{sentence}\n" in (bot / "posted.txt").read_text("utf-8")
    assert len(haiku.splitlines()) == 3
