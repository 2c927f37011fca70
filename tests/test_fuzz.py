"""The quick, seeded form of benchmarks/fuzz.py."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.fuzz import TARGETS, damaged


@pytest.mark.parametrize("name", TARGETS)
@given(random=st.randoms(use_true_random=True), times=st.integers(0, 3))
def test_damaged_input_is_read_or_refused_in_words(name, random, times):
    target, seeds = TARGETS[name]
    data = random.choice(seeds)
    for _ in range(times):
        data = damaged(data, random)
    target(data)
