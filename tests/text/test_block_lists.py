import pytest

from markos.errors import BadRequest
from markos.text.avoiding.block_list import block_list
from markos.text.avoiding.letters import letters_of


def listed(*lines):
    return block_list((), lines, "blocked.txt")


@pytest.mark.parametrize(
    "lines",
    [
        ["Darcy,Bingley"],
        ["Darcy|Bingley"],
        ["Darcy; Bingley;"],
        ["Darcy\tBingley"],
        ["Darcy / Bingley"],
        ["1. Darcy", "2) Bingley"],
        ["1.Darcy", "(2) Bingley."],
        ["- Darcy", "* Bingley"],
        ["• Darcy", "- [x] Bingley"],
        ["# some names, old ones", "Darcy # a name, old", "", "Bingley // another"],
        ["#some old names", "Darcy #name", "Bingley (a name)"],
        ["darc*", "*ngley"],
        ["d*rcy", "bing.*"],
        ['["Darcy", "Bingley"]'],
        ["[", '  "Darcy",', "  'Bingley'", "]"],
        ["“Darcy”, **Bingley**", "---"],
        ["#Darcy #Bingley"],
        ["@Darcy @Bingley"],
    ],
    ids=repr,
)
def test_a_list_works_as_its_writer_meant_it(lines):
    blocks = listed(*lines).blocks
    assert blocks("It was Mr. Darcy’s.")
    assert blocks("The Bingleys came.")
    assert not blocks("Some old names came by a dark road, 1 or 2, x or another name.")


@pytest.mark.parametrize(
    ("entry", "blocked", "spared"),
    [
        ("fiance", "fiancé, FIANCÉS", "finance"),
        ("fiancé", "fiance", "fiancee"),
        ("tonight", "to-night, to-night's", "night, to night"),
        ("to-night", "tonight, to-night", "night, to"),
        ("cat", "cats, cat's, cat-like, wild-cat", "cattle, catch, cater, scat"),
        ("lady", "ladies, ladies'", "lad"),
        ("kiss", "kisses, kissed, kissing", "kis"),
        ("stop", "stopped, stopping", "stoop"),
        ("love", "loves, loved, loving", "glove"),
        ("die", "died, dying, dies", "diet, ding"),
        ("car", "cars", "cared, caring, card"),
        ("wife", "wives", "wiles"),
        ("gentleman", "gentlemen", "gentle"),
        ("go", "went, gone, goes", "god"),
        ("dark", "darker, darkest", "darn"),
        ("moth", "moths", "mother"),
        ("the", "The", "thing"),
        ("a", "a", "as"),
        ("see", "saw, seeing", "seed"),
        ("well", "well", "we'll"),
        ("we'll", "we’ll", "well, we"),
        ("ice cream", "ice-creams, icecream, Ice Cream", "ice, cream, ice and cream"),
        ("kick the bucket", "kicked the bucket", "kick the ball"),
        ("Mr. Darc*", "Mr. Darcy's, Mr Darcey", "Darcy, Mr. Bingley"),
        ('"well, then"', "Well then", "well"),
        ("😂", "so good 😂, ha😂😂", "so good 😭"),
        ("👍 ❤️", "👍🏽, ❤", "ok"),
        ("<3", "you <3", "3"),
        (":)", "fine :)", "(fine)"),
        ("a$$", "an a$$", "a"),
        ("https://example.org/a", "see https://example.org/a", "a, example"),
        ("猫", "我的猫很好", "我的狗"),
        ("Straße", "STRASSE", "Strand"),
    ],
)
def test_an_entry_blocks_its_forms_and_no_other_word(entry, blocked, spared):
    blocks = listed(entry).blocks
    assert [each for each in blocked.split(", ") if not blocks(each)] == []
    assert [each for each in spared.split(", ") if blocks(each)] == []


@pytest.mark.parametrize(
    "line", ["*", r"\bdarcy\b", "d[ae]rcy", "colou?r", "Names: Darcy", "Darcy - a name", "darcy=3"]
)
def test_an_unclear_entry_is_refused_with_its_line(line):
    with pytest.raises(BadRequest, match=r"blocked\.txt, line 3: can't understand"):
        listed("Bingley", "", line)


def test_many_wildcards_in_an_entry_do_not_backtrack():
    assert not listed("a*" * 40 + "b").blocks("a" * 500)


@pytest.mark.parametrize(
    ("given", "letters"), [("aE", "ae"), ("a, e", "ae"), ("a-d", "abcd"), ("a-e-i", "aei"), ("@,#", "@#"), (",", ",")]
)
def test_letters_may_be_parted_or_given_as_a_range(given, letters):
    assert letters_of(given) == set(letters)
