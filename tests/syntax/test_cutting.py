"""Batches, tokens and sentences, with no parser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from markos.syntax.batches import BATCH_CHARACTERS, MAX_PASSAGE_CHARACTERS, batches
from markos.syntax.tokens import MAX_SENTENCE_TOKENS, MAX_TOKEN_CHARACTERS, Cut, Token, sentences
from markos.text.text import Text


def cut(text: str, guesses: dict[int, Cut] | None = None, *, lines: bool = False) -> list[list[str]]:
    found = sentences(text, guesses or {}, lines=lines, english=True)
    return [[token.spelling for token in tokens] for tokens in found]


def spelled(tokens: list[Token]) -> str:
    return "".join(token.spelling + " " * token.space_after for token in tokens)


@pytest.mark.parametrize(
    "whole",
    [
        "https://example.org/a_b?x=1&y=2",
        "www.example.org/wiki/Kite_(bird)",
        "ada.l+owls@mail.example.org",
        "@ada_l",
        "#rainyDays",
        "<3",
        "😂",
        "👩🏽‍🚀",
        "🇳🇬",
        "❤️",
        "--",
    ],
)
def test_some_things_stay_whole_whatever_the_tokenizer_says(whole: str) -> None:
    text = f"({whole})."
    assert cut(text, dict.fromkeys(range(1, len(text)), Cut())) == [["(", whole, ")", "."]]
    assert cut(text) == [["(", whole, ")."]]


def test_a_dash_parts_words() -> None:
    assert cut("tea—or--coffee") == [["tea", "—", "or", "--", "coffee"]]


def test_a_title_or_a_month_ends_no_sentence() -> None:
    text = "Ask Mrs. Obi on Jan. 5"
    guesses = {7: Cut(), 8: Cut(ends_sentence=True), 20: Cut(ends_sentence=True)}
    assert cut(text, guesses) == [text.split()]


def test_a_line_is_one_sentence() -> None:
    text, guesses = "Go. Now\n\nStop", {3: Cut(ends_sentence=True)}
    assert cut(text, guesses) == [["Go."], ["Now"], ["Stop"]]
    assert cut(text, guesses, lines=True) == [["Go.", "Now"], ["Stop"]]


def test_a_long_sentence_is_cut_at_its_strongest_pause() -> None:
    text = "rain " * 90 + "; " + "wind " * 30 + ", " + "snow " * 120
    first, second = cut(text.strip())
    assert (first[-1], len(first), len(second)) == (";", 91, 151)


def test_a_huge_token_and_an_endless_sentence_are_cut_without_loss() -> None:
    text = "x" * 2_500 + " and so on" * 300
    found = list(sentences(text, {}, lines=True, english=True))
    assert max(map(len, found)) == MAX_SENTENCE_TOKENS
    assert max(len(token.spelling) for tokens in found for token in tokens) == MAX_TOKEN_CHARACTERS
    assert "".join(map(spelled, found)).strip() == text


@given(
    st.lists(st.text("ab.@#<3-—\u0301😂\u200d", min_size=1, max_size=6), min_size=1, max_size=8).map(" ".join),
    st.dictionaries(st.integers(1, 50), st.builds(Cut, st.booleans(), st.booleans())),
    st.booleans(),
)
def test_no_guess_loses_text(text: str, guesses: dict[int, Cut], english: bool) -> None:
    inside = {stop: guess for stop, guess in guesses.items() if stop <= len(text)}
    assert "".join(map(spelled, sentences(text, inside, lines=False, english=english))) == text + " "


def test_a_long_paragraph_is_cut_between_sentences() -> None:
    paragraph = " ".join(["The tide came in and Mr. Oduya went out."] * 1_000)
    found = list(batches(Text("tides", [paragraph])))
    passages = [passage for batch in found for passage in batch.passages]
    assert " ".join(passages) == paragraph
    assert all(passage.endswith("out.") and len(passage) <= MAX_PASSAGE_CHARACTERS for passage in passages)
    assert all(sum(map(len, batch.passages)) < BATCH_CHARACTERS + MAX_PASSAGE_CHARACTERS for batch in found)
