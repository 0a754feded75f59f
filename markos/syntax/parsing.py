"""Texts to trees."""

import contextlib
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from pathlib import Path

from markos.errors import BadRequest, needing_packages
from markos.syntax.batches import Batch, batches
from markos.syntax.checkpoint import batch_key, recall, record
from markos.syntax.choice import Choice
from markos.syntax.cluster import parse_on_cluster
from markos.syntax.conllu import read_trees
from markos.syntax.language import check_language
from markos.syntax.processes import default_jobs, in_processes
from markos.syntax.tree import Tree
from markos.syntax.worker import parse_batch
from markos.text.text import Text

_WORDS_TO_REPAY_A_JOB = 4_000


@needing_packages()
def parse(
    texts: Sequence[Text],
    *,
    lang: str = "en",
    parser: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[list[Tree]]:
    """Each text's sentences, which are the same whatever `jobs` and `scheduler`.

    `parser` is a Stanza model folder or package name. Work already in the file `checkpoint` is not done again,
    and new work is added to it; the caller deletes it. `progress` is told the words done and the words in all.
    """
    if jobs is not None and jobs < 1:
        raise BadRequest(f"Can't parse with {jobs} jobs. Give --jobs 1 or more.")
    trees = [[] if text.conllu is None else read_trees(text.conllu, text.name) for text in texts]
    unparsed = {place: text for place, text in enumerate(texts) if text.conllu is None}
    if not unparsed:
        return trees

    choice = Choice.of(lang, parser)
    for text in unparsed.values():
        check_language(text, choice.lang)
    fingerprint = choice.fingerprint()
    work = [(place, batch_key(each, fingerprint), each) for place, text in unparsed.items() for each in batches(text)]
    words: Counter[str] = Counter()
    for _, key, batch in work:
        words[key] += batch.word_count

    parsed = dict(recall(checkpoint, words)) if checkpoint else {}
    report = progress or (lambda done, total: None)
    done, total = sum(words[key] for key in parsed), words.total()
    report(done, total)
    if remaining := {key: batch for _, key, batch in work if key not in parsed}:
        with contextlib.closing(_results(choice, remaining, jobs, scheduler)) as results:
            for key, conllu in results:
                if checkpoint:
                    record(checkpoint, key, conllu)
                parsed[key] = read_trees(conllu, "The parser's output")
                done += words[key]
                report(done, total)

    for place, key, _ in work:
        trees[place] += parsed[key]
    return trees


def _results(
    choice: Choice, work: dict[str, Batch], jobs: int | None, scheduler: str | None
) -> Generator[tuple[str, str], None, None]:
    if scheduler is not None:
        return parse_on_cluster(choice, work, scheduler)
    jobs = jobs or default_jobs(sum(batch.word_count for batch in work.values()) // _WORDS_TO_REPAY_A_JOB)
    if choice.package and min(jobs, len(work)) > 1:
        from markos.syntax.pipeline import parser_for

        parser_for(choice)  # so that any download happens once
    return in_processes(parse_batch, {key: (choice, batch) for key, batch in work.items()}, jobs)
