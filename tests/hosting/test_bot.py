"""docs/bot.md, in this environment. test_light.py runs its installing too."""

import os
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from manual import block

PAGE = "docs/bot.md"


@pytest.fixture
def bot(sample_db, tmp_path):
    folder = tmp_path / "bot"
    folder.mkdir()
    shutil.copy(sample_db, folder)
    (folder / "post.py").write_text(block(PAGE, "python"), "utf-8")
    (folder / "blocked.txt").write_text("river\n")
    (folder / "posted.txt").touch()
    return folder


def history(folder):
    return (folder / "posted.txt").read_text("utf-8").splitlines()


def test_cron_posts_and_reports_a_failure(bot, mastodon, shell):
    (bot / ".venv").symlink_to(sys.prefix)
    command = block(PAGE, "crontab").split(maxsplit=5)[5]
    assert "%" not in command  # cron would take it for a line break

    def run_with(token):
        secrets = block(PAGE, "sh", "export BOT_URL").splitlines()
        urls = zip(secrets, (mastodon.url(token), mastodon.url()), strict=True)
        (bot / "secrets.sh").write_text("".join(f"{line.partition('=')[0]}='{url}'\n" for line, url in urls))
        shell(command, bot.parent, HOME=bot.parent)

    run_with("token")
    run_with("token")
    assert mastodon.posts == history(bot)
    assert len(set(mastodon.posts)) == 2
    run_with("revoked")
    assert mastodon.posts[2:] == ["The bot failed: see errors.log."]
    errors = (bot / "errors.log").read_text()
    assert "401" in errors
    assert "revoked" not in errors


def test_the_workflows_history_outlives_its_runners(bot, mastodon, shell, tmp_path):
    steps = {step.get("name"): step for step in yaml.safe_load(block(PAGE, "yaml"))["jobs"]["post"]["steps"]}
    assert steps["Keep the history"]["if"] == "always()"
    (tmp_path / ".gitconfig").write_text("[user]\nname = owner\nemail = owner@example.invalid\n")
    variables = {"HOME": tmp_path, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    (bot / "secrets.sh").touch()
    (bot / "db.json.previous").touch()
    shell(block(PAGE, "sh", "git init") + "git clone --bare . ../remote", bot, **variables)
    assert shell("git ls-files", bot).stdout.split() == [
        ".gitignore",
        "blocked.txt",
        "db.json",
        "post.py",
        "posted.txt",
    ]

    for number, (token, status) in enumerate([("token", 0), ("revoked", 1), ("token", 0)]):
        shell(f"git clone remote runner{number}", tmp_path, **variables)
        runner = tmp_path / f"runner{number}"
        shell(steps["Post"]["run"], runner, status, BOT_URL=mastodon.url(token), **variables)
        shell(steps["Keep the history"]["run"], runner, **variables)
    assert history(runner)[::2] == mastodon.posts
    assert len(set(history(runner))) == 3


def test_a_bot_with_no_url_says_so_and_uses_up_nothing(bot, shell):
    assert "Set BOT_URL" in shell(f'"{sys.executable}" post.py', bot, status=1, BOT_URL="").stderr
    assert history(bot) == []
