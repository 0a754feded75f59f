"""The index is never damaged, stale or in the way."""

import mmap
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

import grimp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import markos
from markos.store import index
from markos.store.records import pack_record, unpack_record

PACKAGE = Path(markos.__file__).parent


class Pair(NamedTuple):
    left: Any
    right: Any


TYPES = st.sampled_from([bool, np.int8, np.uint16, np.int32, np.int64, np.float16, np.float32, np.float64])
ARRAYS = arrays(TYPES, array_shapes(max_dims=2, min_side=0))
FIELDS = ARRAYS | ARRAYS.map(np.transpose) | st.integers() | st.text() | st.lists(st.text()) | st.none()
RECORDS = st.recursive(st.builds(Pair, FIELDS, FIELDS), lambda inner: st.builds(Pair, inner, inner | FIELDS))


def assert_same(restored, original):
    if isinstance(original, Pair):
        assert type(restored) is Pair
        for fields in zip(restored, original, strict=True):
            assert_same(*fields)
    elif isinstance(original, np.ndarray):
        np.testing.assert_array_equal(np.asarray(restored), original, strict=True)
        assert np.asarray(restored).flags.aligned
    else:
        assert restored == original


@given(RECORDS)
def test_any_record_is_read_back(record):
    assert_same(unpack_record(b"".join(pack_record(record)), 0, (__name__,)), record)


def test_a_record_from_another_package_is_refused():
    with pytest.raises(ValueError, match="is not one of"):
        unpack_record(b"".join(pack_record(Pair(1, 2))), 0, ("markos.",))


def test_damage_anywhere_is_noticed_and_mended(harbour, db):
    harbour.save(db)
    path = Path(f"{db}.index")
    whole = path.read_bytes()
    digest = index.fingerprint([db.read_bytes()])
    assert index.read_index(db, digest)
    for at in [*range(0, 64, 8), *range(64, len(whole), len(whole) // 50), len(whole) - 1]:
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        assert index.read_index(db, digest) is None
    middle = len(whole) // 4
    path.write_bytes(whole[:middle] + bytes(4096) + whole[middle + 4096 :])
    assert markos.load(db).sentences(20, seed=1) == harbour.sentences(20, seed=1)
    assert path.read_bytes() == whole


def test_changed_data_makes_a_new_index(harbour, db, tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "markos", ignore=shutil.ignore_patterns("*.pt", "*.onnx"))
    harbour.save(db)

    def index_after_loading():
        subprocess.run([sys.executable, "-c", "import markos; markos.load()"], cwd=tmp_path, check=True)
        return Path(f"{db}.index").read_bytes()

    before = index_after_loading()
    with (copy / "language" / "english" / "meanings.npz").open("ab") as file:
        file.write(b"\0")
    assert index_after_loading() != before


def test_the_signature_covers_every_package_that_the_tables_come_from():
    graph = grimp.build_graph("markos", cache_dir=None)
    used = {module.split(".")[1] for module in graph.find_upstream_modules("markos.store.contents") if "." in module}
    assert used - {"errors", "files", "memory"} <= set(index.DERIVING)


@pytest.mark.parametrize("may_map", [True, False])
def test_where_a_mapped_file_cannot_be_replaced_the_index_is_not_mapped(harbour, db, monkeypatch, may_map):
    harbour.save(db)
    monkeypatch.setattr(index, "_MAY_MAP", may_map)
    tables = index.read_index(db, index.fingerprint([db.read_bytes()]))
    assert isinstance(tables.corpus.text.obj, mmap.mmap) == may_map
    assert markos.load(db).sentences(5, seed=1) == harbour.sentences(5, seed=1)
