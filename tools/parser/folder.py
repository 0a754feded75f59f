"""Writing networks as a Stanza model folder."""

import hashlib
import json
from enum import Enum
from pathlib import Path
from typing import Any

import torch
from stanza.models.common.vocab import BaseVocab

from markos.files import replacing

PACKAGE = "markos"
PROCESSORS = ("tokenize", "mwt", "pos", "depparse")
TYPOGRAPHY = {"'": "‘’", '"': "“”", "--": ["—", "——", "----"], "-": "–", "...": "…"}


def model_path(folder: Path, processor: str) -> Path:
    return folder / "en" / processor / f"{PACKAGE}.pt"


def accept_typography(vocab: BaseVocab) -> None:
    """Give curly quotes and long dashes, which the treebank hardly has, the numbers of their plain forms."""
    for unit, number in list(vocab._unit2id.items()):
        for variant in TYPOGRAPHY.get(unit, [unit.replace("'", "’")]):
            vocab._unit2id.setdefault(variant, number)


def save(folder: Path, processor: str, network: Any, vocab: Any, **extras: object) -> None:
    """Save in half precision, which Stanza widens on loading, with no setting that names a path."""
    weights = {name: each.half() for name, each in network.state_dict().items()}
    config = {
        name: None if name.endswith(("_dir", "_file")) else value.name if isinstance(value, Enum) else value
        for name, value in network.args.items()
    }
    with replacing(model_path(folder, processor)) as file:
        torch.save({"model": weights, "vocab": vocab.state_dict(), "config": config, **extras}, file)


def write_resources(folder: Path) -> None:
    english: dict[str, Any] = {"lang_name": "English"}
    for processor in PROCESSORS:
        english[processor] = {PACKAGE: {"md5": hashlib.md5(model_path(folder, processor).read_bytes()).hexdigest()}}
    english["lemma"] = {"identity": {}}
    english["packages"] = {"default": dict.fromkeys(PROCESSORS, PACKAGE) | {"lemma": "identity"}}
    (folder / "resources.json").write_text(json.dumps({"en": english}, indent=2) + "\n", encoding="utf-8")
