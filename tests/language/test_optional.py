"""Asides, openers and early stops: what a new sentence may leave out or take on."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import everything, model, prose, tree

from markos import Shortfall
from markos.language.english.sites import english_sites
from markos.language.site import SiteKind
from markos.syntax.outline import Outline
from markos.syntax.punctuation import with_punctuation_between
from markos.syntax.tree import NO_HEAD, Tree, Word

pytestmark = pytest.mark.usefixtures("brief_picking")


def phrases(notation, is_wanted):
    parsed = with_punctuation_between(tree(notation))
    found = filter(is_wanted, english_sites(Outline(parsed), {}))
    return {Tree(parsed.words[site.start : site.stop]).text for site in found}


SHE = "She/PRP/nsubj/sold"
SOLD = f"{SHE} sold/VBD the/DT/det/boat boat/NN/obj/sold"
ASIDES = [
    (f"{SHE} sold/VBD the/DT/det/boat old/JJ/amod/boat boat/NN/obj/sold .", {"old"}),
    (f"{SHE} sold/VBD an/DT/det/boat old/JJ/amod/boat boat/NN/obj/sold .", set()),
    (f"{SHE} sold/VBD the/DT/det/boat other/JJ/amod/boat boat/NN/obj/sold .", set()),
    (f"{SOLD} in/IN/case/voice a/DT/det/voice low/JJ/amod/voice voice/NN/obl/sold .", set()),
    (f"{SHE} quickly/RB/advmod/sold sold/VBD it/PRP/obj/sold .", {"quickly"}),
    (f"{SHE} hardly/RB/advmod/sold sold/VBD it/PRP/obj/sold .", set()),
    (f"{SOLD} ( a/DT/det/wreck wreck/NN/appos/boat ) .", {"(a wreck)"}),
    ("Ada/NNP/nsubj/sang , the/DT/det/cook cook/NN/appos/Ada , sang/VBD .", {", the cook,"}),
    ("He/PRP/nsubj/knew knew/VBD that/IN/mark/won she/PRP/nsubj/won won/VBD/ccomp/knew .", {"that"}),
]


@pytest.mark.parametrize(("notation", "spare"), ASIDES)
def test_only_what_a_sentence_can_spare_is_an_aside(notation, spare):
    assert phrases(notation, lambda site: site.kind == SiteKind.ASIDE) == spare


@pytest.mark.parametrize(
    ("ending", "short"),
    [
        ("in/IN/case/1850 1850/CD/obl/sold", {"sold the boat", "She sold the boat"}),
        (", which/WDT/nsubj/leaked leaked/VBD/acl:relcl/boat", {"sold the boat", "She sold the boat"}),
        ("to/IN/case/Ada Ada/NNP/obl/sold", set()),
        ("as/IN/case/Ada Ada/NNP/obl/sold , in/IN/case/1850 1850/CD/obl/sold", set()),
        ("in/IN/case/1850 1850/CD/obl/sold to/IN/case/Ada Ada/NNP/obl/sold", set()),
    ],
)
def test_a_twin_may_stop_before_an_afterthought(ending, short):
    assert phrases(f"{SOLD} {ending} .", lambda site: site.is_only_donor) == short


def test_an_opener_goes_before_a_sentence_of_its_tense_that_has_no_time():
    dated = "At/IN/case/dawn dawn/NN/obl/lit , he/PRP/nsubj/lit lit/VBD it/PRP/obj/lit ."
    present = "Gulls/NNS/nsubj/eat eat/VBP crabs/NNS/obj/eat ."
    lines = {line: line for line in everything([dated, present, f"{SOLD} ."], max_copy="off")}
    opened = lines["At dawn, she sold the boat."].tree
    assert [(word.relation, word.head) for word in opened.words[1:3]] == [("obl", 4), ("punct", 4)]
    assert not any("dawn" in line and "ulls" in line for line in lines)


def test_leaving_words_out_is_not_enough_to_be_new():
    assert everything([ASIDES[0][0]]) == []


def test_a_stretch_ends_where_words_were_left_out(sample):
    stretches = [stretch for line in sample.sentences(200, seed=1) for stretch in line.sources]
    assert all(stretch.text.lower().strip("“”") in stretch.sentence.lower() for stretch in stretches)


def test_clauses_are_joined_no_more_often_than_the_author_joins_them():
    def joining(trees):
        return sum(any(map(Outline(each).is_joined, range(len(each)))) for each in trees) / len(trees)

    source = prose(400)
    assert joining([line.tree for line in model(source).sentences(400, seed=1)]) <= joining(source)


WORDS = "she/PRP/PRON the/DT/DET old/JJ/ADJ boat/NN/NOUN days/NNS/NOUN Ada/NNP/PROPN sold/VBD/VERB said/VBD/VERB "
WORDS += "had/VBD/AUX seen/VBN/VERB in/IN/ADP 1850/CD/NUM that/IN/SCONJ and/CC/CCONJ finally/RB/ADV"
MARKS = [f"{mark}/{mark}/PUNCT" for mark in ",,.()“”"]
RELATIONS = "nsubj obj obl det amod advmod advcl acl appos conj cc case mark aux cop ccomp xcomp parataxis"


@st.composite
def misparsed(draw):
    items = draw(st.lists(st.sampled_from(WORDS.split() + MARKS), min_size=1, max_size=12))
    order = draw(st.permutations(range(len(items))))
    heads = {order[0]: NO_HEAD} | {node: draw(st.sampled_from(order[:at])) for at, node in enumerate(order) if at}
    words = []
    for node, item in enumerate(items):
        form, xpos, upos = item.split("/")
        relation = "root" if node == order[0] else draw(st.sampled_from(RELATIONS.split()))
        words.append(Word(form if node else form.capitalize(), upos, xpos, "", heads[node], relation))
    return Tree(words)


@given(st.lists(misparsed(), min_size=1, max_size=8))
def test_any_parse_however_wrong_gives_sound_trees(trees):
    try:
        lines = model([*trees, *prose(2)]).sentences(30, seed=0, max_copy="off", wild=0.2)
    except Shortfall as error:
        lines = error.found
    assert all(line.tree.is_sound() and line.tree.text == line for line in lines)
