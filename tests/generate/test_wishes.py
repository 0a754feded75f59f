import pytest

import markos
from markos.cli import writing
from markos.generate import wishes
from markos.generate.request import Request
from markos.web.order import OrderedWishes


@pytest.mark.parametrize("command", ["gen", "poem", "vary"])
def test_each_wish_is_a_flag_of_its_commands(command):
    options = {option.name: option for option in getattr(writing, command).params}
    for name, flag in wishes.FLAGS.items():
        assert (name in options) == (command in flag.commands)
        assert name not in options or options[name].help.startswith(flag.help)


def test_the_playground_orders_every_wish_but_a_file():
    assert set(wishes.FLAGS) - set(OrderedWishes.__struct_fields__) == {"avoid_file"}


def test_a_new_entry_is_a_checked_preference_of_its_commands(monkeypatch):
    monkeypatch.setitem(wishes.Wishes.__annotations__, "gloom", None)
    monkeypatch.setitem(wishes.FLAGS, "gloom", wishes.Flag(wishes.SHARE, "How dark.", default=0.5))
    assert Request.of({"gloom": 0}).preference("gloom") == 0
    assert Request.of({}).preference("gloom") == 0.5
    assert Request.of({"gloom": 1, "words": 5}).constraints() == ["--words"]
    with pytest.raises(markos.BadRequest, match="--gloom is a number from 0 to 1"):
        Request.of({"gloom": 2})
    with pytest.raises(markos.BadRequest, match="A poem can't take --gloom"):
        Request.of({"gloom": 0}, "poem")
