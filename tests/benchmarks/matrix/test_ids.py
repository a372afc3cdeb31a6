import hashlib

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.matrix.ids import checked_composite_id, composite_id, id_tail, ids_with_tails
from catalog.core.entries import Model
from catalog.core.keys import TRANSPARENT_KEY
from catalog.core.problems import BenchgridError

keys = st.lists(st.text("ab:0-1é", max_size=5) | st.just(TRANSPARENT_KEY), max_size=4)
examples = settings(max_examples=200)


def test_positions_are_kept_and_transparent_keys_dropped():
    expected = hashlib.sha256(b"0-abc:2-xyz").hexdigest()
    assert composite_id(["abc", TRANSPARENT_KEY, "xyz"]) == expected


@examples
@given(keys, st.integers(1, 3))
def test_a_new_transparent_dimension_changes_no_id(some, count):
    assert composite_id(some + [TRANSPARENT_KEY] * count) == composite_id(some)


@examples
@given(keys)
def test_the_bulk_form_agrees(rest):
    tail = b"".join(id_tail((n, Model(id="", key=key))) for n, key in enumerate(rest, 1))
    assert ids_with_tails("first", [tail]) == [composite_id(["first", *rest])]


def test_a_list_that_could_hash_like_another_is_refused():
    assert composite_id(["a:1-b"]) == composite_id(["a", "b"])
    with pytest.raises(BenchgridError, match="':1-'"):
        checked_composite_id(["a:1-b"])
    assert checked_composite_id(["a:b"]) == hashlib.sha256(b"0-a:b").hexdigest()


def test_the_command_hashes_keys_exactly_as_given(capsys):
    call_command("composite_id", "ABC", " x")
    assert capsys.readouterr().out == hashlib.sha256(b"0-ABC:1- x").hexdigest() + "\n"
    with pytest.raises(CommandError, match="Key 1"):
        call_command("composite_id", "a", "b:12-c")
