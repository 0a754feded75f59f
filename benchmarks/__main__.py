"""Every speed figure in docs/benchmarks.md, from one run."""

from collections.abc import Callable
from pathlib import Path

import click

from benchmarks import chain, exports, features, generation, parsing, release, web
from benchmarks.common import SOURCES, Workspace

_TREEBANK = "treebanks/en_ewt-ud-test.conllu"
_PARTS = ["exports", "parsing", "release", "generation", "constraints", "features", "web", "chain"]


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, path_type=Path), default="../shared/corpora")
@click.option("--work", type=Path, default="build/benchmarks", help="Keeps the models. Empty it to time training anew.")
@click.option("--release", "checkout", type=Path, help="A checkout of b6db00e, to time train and vary beside.")
@click.option("--only", type=click.Choice(_PARTS), multiple=True)
@click.option("--dickens/--no-dickens", default=True, help="Whether the tree model is timed on Dickens too.")
def main(corpora: Path, work: Path, checkout: Path | None, only: list[str], dickens: bool) -> None:
    space = Workspace(corpora, work)
    parts: dict[str, Callable[[], None]] = {
        "parsing": lambda: parsing.main([str(corpora / SOURCES["novel"]), "--treebank", str(corpora / _TREEBANK)]),
        "release": lambda: _beside_release(space, checkout),
        "generation": lambda: generation.plain(space, dickens),
        "constraints": lambda: generation.constrained(space),
        "features": lambda: features.features(space, [name for name in SOURCES if dickens or name != "Dickens"]),
        "exports": lambda: exports.main([], standalone_mode=False),
        "web": lambda: web.main([str(space.model("novel")), "--treebank", str(corpora / _TREEBANK)]),
        "chain": lambda: chain.main([str(corpora), "--only", "rivals"]),
    }
    for name in only or _PARTS:
        print(f"\n## {name}")
        parts[name]()


def _beside_release(space: Workspace, checkout: Path | None) -> None:
    if checkout is None:
        print("Left out. Run `git worktree add ../release b6db00e`, then `make benchmark RELEASE=../release`.")
    else:
        release.beside(checkout, {name: space.text(name) for name in ("10,000 words", "novel")})


if __name__ == "__main__":
    main()
