import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import markos
from markos.cli.rate import rate
from markos.critic.network import marks

TEXTS = ["The moon was my only guide.", "“We’ll meet at the café,” she said, and didn’t look back."]


def run(data, *flags):
    return CliRunner().invoke(rate, flags, input=data, catch_exceptions=False).stdout


def test_ratings_have_the_text_and_the_networks_marks():
    found = [(rating.text, rating.sense, rating.striking) for rating in markos.rate(iter(TEXTS))]
    assert found == [(text, sense, striking) for text, (sense, striking, _) in zip(TEXTS, marks(TEXTS), strict=True)]


def test_a_string_is_one_sentence():
    assert markos.rate(TEXTS[0]) == markos.rate(TEXTS[:1])


def test_nothing_to_rate():
    assert markos.rate([]) == []
    assert markos.rate(["", "..."]) == [markos.Rating("", 0, 0), markos.Rating("...", 0, 0)]
    assert run("") == ""


@pytest.mark.parametrize("texts", [None, 3, [b"bytes"], ["Fine.", None]])
def test_only_strings_are_rated(texts):
    with pytest.raises(markos.BadRequest, match="Only strings"):
        markos.rate(texts)


def test_the_command_agrees_with_the_library_and_skips_blank_lines():
    records = [json.loads(line) for line in run("\n\n".join(TEXTS), "--json").splitlines()]
    assert records == [pytest.approx(rating._asdict(), abs=1e-6) for rating in markos.rate(TEXTS)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_gives_the_same_output(encoding):
    assert run("\r\n".join(TEXTS).encode(encoding)) == run("\n".join(TEXTS))


def test_control_characters_do_not_reach_the_terminal():
    assert run("It \x1b]0;rained\x07\x9b\tall \u202eday.").split("\t")[2] == "It ]0;rained all day.\n"


def test_a_line_is_answered_before_the_input_ends():
    command = [sys.executable, "-m", "markos", "rate", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print(TEXTS[0], file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["text"] == TEXTS[0]
