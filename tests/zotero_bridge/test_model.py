"""The quick form of the model. benchmarks/library_model.py is the long one."""

from support.library_model import run_model


def test_the_users_data_never_changes_and_the_writes_die_out(computer):
    assert run_model(computer, runs=6, steps=25)["steps"] > 25
