"""One training loop for every network, sized by the clock and not by a number of steps."""

import random
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from multiprocessing import get_context
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence
from torch.optim.swa_utils import AveragedModel

Example = TypeVar("Example", bound=Sized)
Network = TypeVar("Network", bound=nn.Module)

WARM_UP_STEPS = 60
DECAY_FROM = 0.4  # the share of the time spent at the full learning rate
AVERAGE_EVERY = 8
PROCESSES = 2


def of_equal_length(examples: Iterable[Example], size: int) -> list[list[Example]]:
    """Shuffled batches of about `size` items. With no padding, torch runs an LSTM about twice as fast."""
    by_length = defaultdict(list)
    for example in examples:
        by_length[len(example)].append(example)
    batches = []
    for length, group in by_length.items():
        random.shuffle(group)
        count = min(len(group), max(1, round(len(group) * length / size)))
        batches += [group[start::count] for start in range(count)]
    random.shuffle(batches)
    return batches


def endless(examples: Sequence[Example], size: int) -> Iterator[list[Example]]:
    while True:
        yield from of_equal_length(examples, size)


def _steps(network: nn.Module, loss: Callable[[float], Tensor], minutes: float, rate: float) -> Iterator[float]:
    """Take optimizer steps until the time is up, yielding the share of it that has gone."""
    torch.set_flush_denormal(True)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, rate, betas=(0.9, 0.95), weight_decay=0.03, fused=True)
    start, step, gone = time.monotonic(), 0, 0.0
    while gone < 1:
        step += 1
        optimizer.param_groups[0]["lr"] = rate * min(step / WARM_UP_STEPS, 1, (1.02 - gone) / (1 - DECAY_FROM))
        optimizer.zero_grad()
        loss(gone).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        gone = min(1.0, (time.monotonic() - start) / (60 * minutes))
        yield gone


def _moving_average(average: Tensor, latest: Tensor, count: Tensor | int) -> Tensor:
    """Over about the last twentieth of the steps so far."""
    return average.lerp(latest, min(1, 20 / float(count)))


def _assist(steps: Iterator[float], seed: int) -> None:
    random.seed(seed)
    torch.manual_seed(seed)
    deque(steps, maxlen=0)


def fit(
    network: Network,
    loss: Callable[[float], Tensor],
    report: Callable[[Network], str],
    *,
    minutes: float,
    rate: float,
    reports: int = 6,
    processes: int = 1,
) -> Network:
    """Minimise `loss`, which is told the share of time gone, and return a running average of the weights.

    Several processes update the same weights with no lock (Hogwild: Niu and others 2011).
    """
    average = AveragedModel(network, avg_fn=_moving_average).eval()
    averaged: Network = average.module  # type: ignore[assignment]
    steps = _steps(network.train().share_memory(), loss, minutes, rate)
    for _ in range(processes - 1):
        get_context("fork").Process(target=_assist, args=(steps, random.getrandbits(32)), daemon=True).start()
    reported = 0
    for step, gone in enumerate(steps):
        if step % AVERAGE_EVERY == 0:
            average.update_parameters(network)
        if int(gone * reports) > reported:
            reported = int(gone * reports)
            with torch.no_grad():
                print(f"{gone:4.0%}  step {step}  {report(averaged)}", flush=True)
    return averaged


def _unpack(lstm: nn.LSTM, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    packed, *state = inputs
    return packed.data.unflatten(0, (len(packed.batch_sizes), -1)), *state


def _repack(lstm: nn.LSTM, inputs: tuple[Any, ...], outputs: tuple[Tensor, Any]) -> tuple[PackedSequence, Any]:
    steps, batch, _ = outputs[0].shape
    return PackedSequence(outputs[0].flatten(0, 1), torch.full((steps,), batch)), outputs[1]


def expect_equal_lengths(network: nn.Module) -> None:
    """Stanza packs its sequences, which keeps torch off its fast path even where all are of one length."""
    for module in network.modules():
        if isinstance(module, nn.LSTM):
            module.batch_first = False
            module.register_forward_pre_hook(_unpack)
            module.register_forward_hook(_repack)


def mixed(gold: Sequence[Example], silver: Sequence[Example], size: int) -> Callable[[float], list[list[Example]]]:
    """A source of one step's batches. The treebank's share grows with time, so that it has the last word."""
    gold_batches, silver_batches = endless(gold, size), endless(silver or gold, size)

    def step(gone: float) -> list[list[Example]]:
        batches: list[list[Example]] = []
        while sum(len(each) for batch in batches for each in batch) < 0.9 * size:
            batches.append(next(gold_batches if random.random() < 0.25 + 0.3 * gone**3 else silver_batches))
        return batches

    return step
