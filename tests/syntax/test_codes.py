import subprocess
import sys

import pytest

import markos
from markos.syntax.codes import language_code

NAMES = {
    "en": ["en", "eng", "English", "EN-gb", "en_US.UTF-8", "eng-US"],
    "fr": ["french", "fr_FR", "fra", "fre", " FR ", "fr-CA"],
    "pt": ["pt-BR", "por", "Portuguese", "por_BR"],
    "de": ["deu", "ger", "de-CH-1996"],
    "el": ["greek", "ell"],
    "grc": ["grc", "Ancient Greek", "ancient_greek"],
    "sme": ["sme", "North Sami"],
    "zh-hans": ["zh", "zh-CN", "zh_SG", "zho", "chinese", "zh-Hans-HK", "cmn", "Simplified Chinese"],
    "zh-hant": ["zh-TW", "zh_HK", "zh-Hant", "traditional_chinese"],
    "tlh": ["tlh"],
    "elvish": ["Elvish"],
}
CONLLU = "1\tChut\t_\tINTJ\t_\t_\t0\troot\t_\t_\n"


@pytest.mark.parametrize("code", NAMES)
def test_every_name_of_a_language_gives_one_code(code):
    assert {language_code(name) for name in [code, *NAMES[code]]} == {code}


@pytest.mark.parametrize("name", ["", "../en", "fr/", "-", "e n!"])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(markos.BadRequest, match="language code"):
        language_code(name)


def test_a_model_takes_its_language_under_any_name(cli, tmp_path):
    for name, word in (("a", "Chut"), ("b", "Zut"), ("c", "Pst")):
        (tmp_path / f"{name}.conllu").write_text(CONLLU.replace("Chut", word))
    cli("train", "a.conllu", "--lang", "fr_FR")
    cli("train", "--add", "b.conllu", "--lang", "french")
    assert "language is 'fr'" in cli("train", "--add", "c.conllu", "--lang", "deu", status=2).stderr


def test_english_needs_no_stanza_and_no_name_needs_torch():
    script = """
import sys
from markos.syntax.codes import language_code
assert language_code("eng") == "en" and "stanza" not in sys.modules
assert language_code("german") == "de" and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
