import pytest

import markos
from markos.language.english import sounds


def lengths(form):
    return [[len(pattern) for pattern in verse.patterns] for verse in form.verses]


def test_a_range_is_any_number_of_syllables_in_it():
    assert lengths(markos.Form(["3-9", "A 2 – 3", "da-DUM 1-2", 5])) == [[*range(3, 10)], [2, 3], [3, 4], [5]]


def test_a_blank_line_ends_a_stanza_and_a_comment_does_not(tmp_path):
    (tmp_path / "form.txt").write_text("\n5\n# next\n5\n\n\n# last\nfree\n\n", "utf-8-sig", newline="\r\n")
    assert [verse.opens_stanza for verse in markos.Form.read(tmp_path / "form.txt").verses] == [False, False, True]


@pytest.mark.parametrize("form", ["", "A", "A tum ti", "0", "999", "9-3", "5-7-5", "0-3", "20-31", "1-30 " * 50])
def test_a_form_that_cannot_be_read_is_refused(form):
    with pytest.raises(markos.BadInput, match="da DUM"):
        markos.Form(form)


def test_a_refrain_has_one_metre():
    with pytest.raises(markos.BadInput, match="refrain A1"):
        markos.Form(["A1 8", "a1 9"])


def test_the_refrains_of_the_built_in_forms():
    villanelle, pantoum = markos.Form.of("villanelle"), markos.Form.of("pantoum")
    assert "".join(verse.rhyme for verse in villanelle.verses) == "ABA" * 5 + "ABAA"
    assert (villanelle.copies(0), villanelle.copies(2)) == ([0, 5, 11, 17], [2, 8, 14, 18])
    assert all(line + 3 in pantoum.copies(line) for line in range(1, 12, 2))
    assert pantoum.copies(0) == [0, 15]


@pytest.mark.parametrize(("form", "word"), [("haiku", "moon"), ("free", "2024"), ("free", "a" * 101)])
def test_an_acrostic_that_does_not_fit_is_refused(form, word):
    with pytest.raises(markos.BadRequest, match="--acrostic"):
        markos.Form.of(form).spelling(word)


@pytest.mark.parametrize(("one", "other"), [("day", "yesterday"), ("late", "celebrate"), ("moon", "spoon")])
def test_a_lesser_stress_rhymes_with_a_main_one(one, other):
    assert sounds.rhymes(one, other)
    assert sounds.rhymes(other, one)


def test_what_rhymes_only_nearly_or_not_at_all():
    assert not any(sounds.rhymes(*pair) for pair in [("sea", "see"), ("city", "sea"), ("time", "lines")])
    assert sounds.near_rhyme_of("time") == sounds.near_rhyme_of("lines") != sounds.near_rhyme_of("night")
    assert sounds.near_rhyme_of("door") != sounds.near_rhyme_of("heart")
