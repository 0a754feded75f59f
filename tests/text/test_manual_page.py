"""The examples in docs/reading.md."""

import os
import re
import subprocess
import sys
from pathlib import Path

import markos

ROOT = Path(__file__).parents[2]


def test_an_archive_becomes_a_bot(tmp_path, monkeypatch, zip_of):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    posts = markos.read(ROOT / "sample.txt")[0].paragraphs[:25]
    Path("archive.zip").write_bytes(zip_of({"data/tweets.js": [{"tweet": {"full_text": post}} for post in posts]}))
    examples = dict(re.findall(r"```(sh|python)\n(.*?)```", (ROOT / "docs/reading.md").read_text("utf-8"), re.DOTALL))
    run = subprocess.run(["sh", "-ec", examples["sh"]], check=True, capture_output=True, text=True)
    assert "Twitter posts" in run.stderr
    assert Path("posts.txt").read_text("utf-8").split() == " ".join(posts).split()
    assert 0 < len(run.stdout.strip()) <= 280
    names = {}
    exec(examples["python"], names)
    assert names["text"].report.kept == len(posts)
