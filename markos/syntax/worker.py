"""The work that every worker does, here or on a cluster."""

from markos.syntax.batches import Batch
from markos.syntax.choice import Choice
from markos.syntax.conllu import write_trees
from markos.syntax.importing import collector_paused


def parse_batch(choice: Choice, batch: Batch) -> str:
    """The batch as CoNLL-U, which is also how it travels and how a checkpoint keeps it."""
    with collector_paused():
        from markos.syntax.pipeline import parser_for

        return "".join(write_trees(parser_for(choice).parse(batch)))
