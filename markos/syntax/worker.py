"""The work that every worker does, and the program that a local one runs: a line of JSON in, a line out."""

import gc
import json
import os
import queue
import sys
import threading

from markos.errors import ParserUnavailable
from markos.syntax.batches import Batch
from markos.syntax.choice import Choice
from markos.syntax.conllu import write_trees


def parse_batch(choice: Choice, batch: Batch) -> str:
    """The batch as CoNLL-U, which is also how it travels and how a checkpoint keeps it."""
    from markos.syntax.pipeline import parser_for

    return "".join(write_trees(parser_for(choice).parse(batch)))


def _listen(requests: queue.SimpleQueue[str]) -> None:
    for line in sys.stdin:
        requests.put(line)
    os._exit(0)  # the pipe closes however the parent ends, and nobody is left to want the batch in hand


def main() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    gc.disable()  # it would walk the whole of torch again and again
    while True:
        choice, batch = json.loads(requests.get())
        try:
            reply = {"conllu": parse_batch(Choice(*choice), Batch(*batch))}
        except ParserUnavailable as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), file=replies, flush=True)
        gc.collect()
        gc.freeze()


if __name__ == "__main__":
    main()
