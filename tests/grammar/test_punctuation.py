import pytest

from markos.syntax.punctuation import unpaired
from markos.syntax.tree import Word


def words(notation):
    """A + ends a token that has no space after it."""
    forms = [(item.removesuffix("+"), not item.endswith("+")) for item in notation.split()]
    return [
        Word(form, "X" if any(map(str.isalnum, form)) else "PUNCT", "", "", 0, "dep", space) for form, space in forms
    ]


@pytest.mark.parametrize(
    ("notation", "before", "after"),
    [
        ("“+ Wait+ .", "", "”"),
        ('Wait+ ,+ " she said+ .', '"', ""),
        ("‘+ Wait+ ,+ ’ said he+ , ‘+ do+ n’t go+ .", "", "’"),
        ("'+ The twins+ ' oars+ ,+ ' he said+ .", "", ""),
        ("The twins+ ’ oars sank at five o’clock+ .", "", ""),
        ("’Tis late :)", "", ""),
        ("Er sagte ``+ nein+ ''+ .", "", ""),
        ("Er sagte „+ nein+ “+ .", "", ""),
        ('Il dit " non "+ , puis part+ .', "", ""),
    ],
)
def test_missing_quotes_are_found(notation, before, after):
    missing = unpaired(words(notation))
    assert ("".join(missing.before), "".join(missing.after), missing.tangled) == (before, after, False)


def test_an_open_bracket_cannot_be_mended():
    assert unpaired(words("It sank (+ slowly+ .")).tangled
