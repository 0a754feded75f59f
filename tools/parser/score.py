"""Score a Stanza model folder from raw text, with the CoNLL 2018 scorer.

python -m tools.parser.score markos/syntax/bundled en_ewt-ud-test.conllu
python -m tools.parser.score markos/syntax/bundled en_gum-ud-dev.conllu --documents 'GUM_(news|bio)'
"""

import io
import re
from pathlib import Path

import click
import stanza
from udtools import udeval

from markos.syntax.choice import BUNDLED
from markos.syntax.conllu import write_trees
from markos.syntax.parsing import parse
from markos.text.text import Text
from tools.parser.treebank import blocks_of, paragraphs_of, raw_text

METRICS = ("Tokens", "Sentences", "Words", "UPOS", "XPOS", "UFeats", "UAS", "LAS")


def _only(documents: str, treebank: str) -> str:
    return "".join(
        each for each in re.split(r"(?m)^(?=# newdoc)", treebank) if re.match(f"# newdoc.*{documents}", each)
    )


def _by_stanza(folder: Path, paragraphs: list[str]) -> str:
    pipeline = stanza.Pipeline("en", dir=str(folder), download_method=None, verbose=False)
    return format(pipeline("\n\n".join(paragraphs)), "C") + "\n\n"


def _by_markos(folder: Path, paragraphs: list[str]) -> str:
    parser = None if folder.samefile(BUNDLED) else str(folder)
    return "".join(write_trees(parse([Text("The treebank", paragraphs)], parser=parser, jobs=1)[0]))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("treebank", type=click.Path(exists=True, path_type=Path))
@click.option("--documents", metavar="PATTERN", help="Score only the documents whose ids match.")
@click.option("--through-markos", is_flag=True, help="Parse as markos does, and not with a bare Stanza pipeline.")
def main(folder: Path, treebank: Path, documents: str | None, through_markos: bool) -> None:
    gold = treebank.read_text(encoding="utf-8")
    gold = _only(documents, gold) if documents else gold
    paragraphs = [raw_text(paragraph) for paragraph in paragraphs_of(blocks_of(gold))]
    guess = (_by_markos if through_markos else _by_stanza)(folder, paragraphs)
    scores = udeval.evaluate(*(udeval.load_conllu(io.StringIO(each), treebank.name, {}) for each in (gold, guess)))
    click.echo("  ".join(f"{metric} {100 * scores[metric].f1:.2f}" for metric in METRICS))


if __name__ == "__main__":
    main()
