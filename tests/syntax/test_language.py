import pytest

from markos.errors import BadInput
from markos.syntax.language import check_language
from markos.text.text import Text

FOREIGN = {
    "fr": "Le boulanger ouvre sa boutique avant l'aube. Les voisins attendent dans la rue, et le chat dort là.",
    "de": "Der Bäcker öffnet seinen Laden vor dem Morgen. Die Nachbarn warten draußen, und die Katze schläft dort.",
    "es": "El panadero abre su tienda antes del amanecer. Los vecinos esperan en la calle y el gato duerme al sol.",
    "ru": "Пекарь открывает лавку до рассвета. Соседи ждут на улице, а кошка спит у печи.",
    "zh": "面包师在天亮之前就打开了店门。邻居们在街上等着，猫在炉子旁边睡觉。今天的天气很好，大家都很高兴。",
}
ENGLISH = [
    "Bonjour!",
    "omg ngl tht gig was sooo gud lmao. brb gotta grab snax. u comin 2nite or nah? idk tbh, prob l8r. kk ttyl xoxo",
    "Whither goest thou, knave? Methinks yon varlet hath purloined mine ale. Prithee tarry, good sirrah, ere dawn.",
    "Mayor opens bridge. Storm closes schools. Prices rise again. Local team wins cup. Police seek witness. Fares cut.",
    "Ada Okafor, Jean Dubois, Hans Meyer, Li Wei, Maria Rossi, Ivan Petrov, Aiko Tanaka, Juan Perez, Eva Novak",
    f"The baker turned to his guest and read out what she had written, in a voice that shook: “{FOREIGN['fr']}”",
]


@pytest.mark.parametrize("lang", FOREIGN)
def test_another_language_is_refused_and_named(lang: str) -> None:
    text = Text("bakery.txt", [FOREIGN[lang]])
    with pytest.raises(BadInput, match=f"bakery.txt .* --lang {lang}"):
        check_language(text, "en")
    check_language(text, lang)


@pytest.mark.parametrize("prose", ENGLISH)
def test_odd_english_is_accepted(prose: str) -> None:
    check_language(Text("odd", [prose]), "en")


def test_english_is_refused_by_another_parser() -> None:
    prose = "The baker opens his shop before dawn. The neighbours wait in the street, and the cat sleeps by the oven."
    with pytest.raises(BadInput, match="--lang en"):
        check_language(Text("bakery.txt", [prose]), "fr")
