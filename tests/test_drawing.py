from itertools import pairwise
from xml.etree import ElementTree

from markos.syntax.drawing import svg
from markos.syntax.tree import NO_HEAD, Tree, Word

HERON = Tree(
    [
        Word("The", "DET", "DT", "", 2, "det"),
        Word("grey", "ADJ", "JJ", "", 2, "amod"),
        Word("heron", "NOUN", "NN", "", 3, "nsubj"),
        Word("waited", "VERB", "VBD", "", NO_HEAD, "root", space_after=False),
        Word(".", "PUNCT", ".", "", 3, "punct"),
    ]
)


def alone(form: str) -> Tree:
    return Tree([Word(form, "X", "", "", NO_HEAD, "root")])


def drawn(*trees: Tree) -> ElementTree.Element:
    return ElementTree.fromstring(svg(trees).encode())


def of_class(picture: ElementTree.Element, name: str) -> list[ElementTree.Element]:
    return [element for element in picture.iter() if name in element.get("class", "").split()]


def labels(picture: ElementTree.Element) -> list[ElementTree.Element]:
    return [label for arc in of_class(picture, "arc") for label in arc.findall("{*}text")]


def test_every_word_has_its_tag_and_a_labelled_arc():
    picture = drawn(HERON)
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert [each.text for each in of_class(picture, "form")] == ["The", "grey", "heron", "waited", "."]
    assert [each.text for each in of_class(picture, "tag")] == ["DT", "JJ", "NN", "VBD", "."]
    assert [each.text for each in labels(picture)] == ["det", "amod", "nsubj", "root", "punct"]


def test_words_run_left_to_right_inside_the_picture():
    picture = drawn(HERON)
    places = [0, *(int(each.get("x")) for each in of_class(picture, "form")), int(picture.get("width"))]
    assert all(left < right for left, right in pairwise(places))


def test_an_arc_runs_above_those_that_it_spans():
    height = {each.text: -int(each.get("y")) for each in labels(drawn(HERON))}
    assert height["root"] > height["det"] > height["amod"] == height["nsubj"]


def test_sentences_are_stacked():
    one, two = drawn(HERON), drawn(HERON, HERON)
    assert len({each.get("transform") for each in of_class(two, "sentence")}) == 2
    assert two.get("width") == one.get("width")
    assert int(two.get("height")) > 1.8 * int(one.get("height"))


def test_markup_and_control_characters_stay_text():
    picture = drawn(alone("</text><script>&amp;\x1b"))
    assert [each.text for each in of_class(picture, "form")] == ["</text><script>&amp;\ufffd"]
    assert not picture.findall(".//{*}script")


def test_wide_characters_get_more_room():
    assert int(drawn(alone("渡し船の朝")).get("width")) > int(drawn(alone("ferry")).get("width"))


def test_no_trees_make_an_empty_picture():
    assert not of_class(drawn(), "sentence")


def test_only_an_adaptive_picture_has_a_style_sheet():
    assert "prefers-color-scheme: dark" in HERON._repr_svg_()
    assert "<style" not in svg([HERON], adaptive=False)
