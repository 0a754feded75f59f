import pytest

import markos
from markos.text.text import Text

pytestmark = pytest.mark.usefixtures("brief_picking")


def trained(lang, *sentences):
    """Each word is `form UPOS feats head relation`, and `1-2 du` is a contraction. A form that ends in + is glued."""
    blocks = []
    for sentence in sentences:
        rows, number = [], 0
        for item in sentence.split("; "):
            fields = item.split()
            if len(fields) == 2:
                rows.append("\t".join([*fields, *"_" * 8]))
                continue
            number += 1
            form, upos, feats, head, relation = fields
            misc = "SpaceAfter=No" if form.endswith("+") else "_"
            rows.append("\t".join([str(number), form.rstrip("+"), "_", upos, "_", feats, head, relation, "_", misc]))
        blocks.append("\n".join(rows) + "\n\n")
    return markos.train(Text("given.conllu", list(sentences), True, "".join(blocks)), lang=lang)


def everything(model):
    with pytest.raises(markos.Shortfall) as refusal:
        model.sentences(1000, max_copy="off", seed=0)
    return refusal.value.found


def test_french_keeps_contractions_elision_and_gender():
    masculine, feminine = "Gender=Masc|Number=Sing", "Gender=Fem|Number=Sing"
    lines = everything(
        trained(
            "fr",
            f"Le DET _ 2 det; chat NOUN {masculine} 3 nsubj; sort VERB _ 0 root; 4-5 du; de ADP _ 6 case; "
            f"le DET _ 6 det; jardin+ NOUN {masculine} 3 obl; . PUNCT _ 3 punct",
            f"Le DET _ 2 det; chien NOUN {masculine} 3 nsubj; vient VERB _ 0 root; 4-5 du; de ADP _ 6 case; "
            f"le DET _ 6 det; port+ NOUN {masculine} 3 obl; . PUNCT _ 3 punct",
            f"L'+ DET _ 2 det; oiseau NOUN {masculine} 3 nsubj; rêve VERB _ 0 root; de ADP _ 6 case; "
            f"la DET _ 6 det; mer+ NOUN {feminine} 3 obl; . PUNCT _ 3 punct",
        )
    )
    assert "Le chat sort du port." in lines
    assert not [
        line for line in lines for wrong in ("de le", "du mer", "la port", "Le oiseau", "L'ch") if wrong in line
    ]
    fused = next(line for line in lines if " du " in line)
    assert [word.form for word in fused.tree][3:5] == ["de", "le"]
    assert fused.tree.text == fused


def test_russian_keeps_case():
    lines = everything(
        trained(
            "ru",
            "Кошка NOUN Case=Nom 2 nsubj; видит VERB _ 0 root; рыбу+ NOUN Case=Acc 2 obj; . PUNCT _ 2 punct",
            "Лиса NOUN Case=Nom 2 nsubj; ловит VERB _ 0 root; птицу+ NOUN Case=Acc 2 obj; . PUNCT _ 2 punct",
        )
    )
    assert "Лиса видит рыбу." in lines
    assert all(line.startswith(("Кошка", "Лиса")) and line.endswith(("рыбу.", "птицу.")) for line in lines)


def test_chinese_has_no_spaces_and_its_words_are_tokens():
    model = trained(
        "zh",
        "小猫+ NOUN _ 2 nsubj; 喜欢+ VERB _ 0 root; 牛奶+ NOUN _ 2 obj; 。 PUNCT _ 2 punct",
        "老师+ NOUN _ 2 nsubj; 需要+ VERB _ 0 root; 粉笔+ NOUN _ 2 obj; 。 PUNCT _ 2 punct",
    )
    assert "老师喜欢牛奶。" in everything(model)
    assert model.sentence(words=3, include="粉笔", start="小猫", max_chars=7).endswith("粉笔。")


def test_a_unit_stays_with_its_number():
    lines = everything(
        trained(
            "zh",
            "五+ NUM _ 2 nummod; 月+ NOUN _ 3 nsubj; 来到+ VERB _ 0 root; 。 PUNCT _ 3 punct",
            "老师+ NOUN _ 2 nsubj; 离开+ VERB _ 0 root; 。 PUNCT _ 2 punct",
        )
    )
    assert all(("五" in line) == ("五月" in line) for line in lines)
