"""Words a second through markos's parser and through stock Stanza, on the same cores, and through spaCy if installed.

    python -m benchmarks.parsing [TEXT] [--stock FOLDER] [--treebank CONLLU] [--only-spacy]

FOLDER holds Stanza's official English models. Without it, the baseline is Stanza's default tagger and parser at
their default sizes, character language models included, with random weights. It borrows the bundled tokenizer,
so both sides see the same sentences, and has no lemmatizer. Both sides are timed once loaded, except that markos's
figure on all cores includes starting its workers.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

import stanza
import torch
from stanza.models import charlm, parser, tagger
from stanza.models.common.char_model import CharacterLanguageModel
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.depparse.trainer import GraphTrainer
from stanza.models.pos.trainer import Trainer as TaggerTrainer

from benchmarks import spacy_rival
from benchmarks.common import row, table
from markos.syntax.choice import BUNDLED
from markos.syntax.parsing import parse
from markos.text.reading import read
from markos.text.text import Text
from markos.text.words import words

SAMPLE = Path(__file__).parent.parent / "sample.txt"
STOCK_WORDS = 2_000
ONE_CORE_WORDS = 10_000
ALL_CORES_WORDS = 60_000
VECTOR_WIDTH = 100


def default_architecture(folder: Path) -> dict[str, str]:
    """Write untrained models of Stanza's default sizes into `folder`, and return the options that load them."""
    shutil.copytree(BUNDLED, folder, dirs_exist_ok=True)
    bundled = stanza.Pipeline("en", dir=str(BUNDLED), download_method=None, verbose=False).processors
    vocab = bundled["depparse"].vocab
    paths = {name: str(folder / f"{name}.pt") for name in ("pretrain", "forward_charlm", "backward_charlm")}

    known = PretrainedWordVocab(list(vocab["word"]), lower=True)
    pretrain = Pretrain(vocab=known, emb=torch.randn(len(known), VECTOR_WIDTH))
    pretrain.save(paths["pretrain"])
    for direction in ("forward", "backward"):
        model = CharacterLanguageModel(charlm.parse_args([]), vocab, is_forward_lm=direction == "forward")
        model.save(paths[f"{direction}_charlm"])

    flags = ["--lang", "en", "--shorthand", "en_ewt", "--charlm"]
    flags += ["--charlm_forward_file", paths["forward_charlm"], "--charlm_backward_file", paths["backward_charlm"]]
    options = {}
    for name, script, trainer in (("pos", tagger, TaggerTrainer), ("depparse", parser, GraphTrainer)):
        untrained = trainer(args=script.parse_args(flags), vocab=bundled[name].vocab, pretrain=pretrain, device="cpu")
        if name == "pos":  # else it would tag every word as padding
            untrained.model.upos_clf.bias.data[-1] = 1
        options[f"{name}_model_path"] = str(folder / f"{name}.pt")
        options |= {f"{name}_{part}_path": path for part, path in paths.items()}
        untrained.save(options[f"{name}_model_path"])
    return options


def opening(paragraphs: list[str], count: int) -> list[str]:
    totals = accumulate((len(words(each)) for each in paragraphs), initial=0)
    return [paragraph for paragraph, before in zip(paragraphs, totals, strict=False) if before < count]


def rate(
    work: Callable[[list[str]], object], paragraphs: list[str], clock: Callable[[], float] = time.perf_counter
) -> float:
    start = clock()
    work(paragraphs)
    return sum(len(words(each)) for each in paragraphs) / (clock() - start)


def by_markos(paragraphs: list[str], jobs: int = 1) -> None:
    parse([Text("text", paragraphs)], jobs=jobs)


def beside_spacy(paragraphs: list[str], treebank: Path | None) -> None:
    if (nlp := spacy_rival.load()) is None:
        print(f"spaCy is left out: it or its {spacy_rival.MODEL} is not installed.")
        return
    scores = spacy_rival.accuracies(nlp, treebank) if treebank and treebank.exists() else {}
    parsers: dict[str, Callable[[list[str]], object]] = {
        "markos": by_markos,
        "spaCy": lambda text: list(nlp.pipe(text)),
    }
    table("parser", "words a CPU second", *(["Penn tags", "shared arcs"] if scores else []))
    for name, work in parsers.items():
        work(opening(paragraphs, 50))
        speed = rate(work, opening(paragraphs, ONE_CORE_WORDS), time.process_time)
        row(name, f"{speed:,.0f}", *(f"{share:.1%}" for share in scores.get(name, ())))
    print()


def stock_pipeline(folder: Path, options: dict[str, str]) -> Any:
    processors = "tokenize,mwt,pos,lemma,depparse"
    return stanza.Pipeline("en", str(folder), processors=processors, download_method=None, verbose=False, **options)


def cold_seconds(paragraphs: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        path.write_text("\n\n".join(paragraphs), encoding="utf-8")
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "markos", "parse", path], check=True, capture_output=True)
        return time.perf_counter() - start


def main(arguments: list[str] | None = None) -> None:
    command = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    command.add_argument("text", nargs="?", type=Path, default=SAMPLE)
    command.add_argument("--stock", type=Path, metavar="FOLDER")
    command.add_argument("--treebank", type=Path, metavar="CONLLU", help="to score markos and spaCy on")
    command.add_argument("--only-spacy", action="store_true")
    given = command.parse_args(arguments)
    paragraphs = [paragraph for text in read(given.text) for paragraph in text.paragraphs]
    stanza.logger.setLevel("ERROR")
    beside_spacy(paragraphs, given.treebank)
    if given.only_spacy:
        return
    cores = torch.get_num_threads()

    with tempfile.TemporaryDirectory() as folder:
        options = {} if given.stock else default_architecture(Path(folder))
        stock = stock_pipeline(given.stock or Path(folder), options)

    def by_stock(paragraphs: list[str]) -> None:
        stock("\n\n".join(paragraphs))

    by_stock(opening(paragraphs, 50))
    by_markos(opening(paragraphs, 50))
    print(f"baseline: {'official weights' if given.stock else 'default architecture, random weights'}")
    print("| cores | words | markos, words/s | stock Stanza, words/s | ratio |\n| --- | --- | --- | --- | --- |")
    for threads, count in {cores: ALL_CORES_WORDS, 1: ONE_CORE_WORDS}.items():
        torch.set_num_threads(threads)
        text = opening(paragraphs, count)
        ours = rate(partial(by_markos, jobs=threads), text)
        theirs = rate(by_stock, opening(paragraphs, STOCK_WORDS))
        size = sum(len(words(each)) for each in text)
        print(f"| {threads} | {size:,} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.1f}x |", flush=True)
    torch.set_num_threads(cores)
    seconds = cold_seconds(opening(paragraphs, ONE_CORE_WORDS))
    print(f"markos parse, {ONE_CORE_WORDS:,} words, with start-up: {seconds:.1f} s")


if __name__ == "__main__":
    main()
