"""Errors are tested by their kind and place, which leaves their words free."""

from contextlib import contextmanager

import pytest

import sumitaire as sm


@contextmanager
def refused(kind, **place):
    with pytest.raises((sm.NotationError, sm.PositionError, sm.IllegalMoveError)) as caught:
        yield caught
    assert (caught.value.kind, caught.value.place) == (kind, sm.Place(**place)), caught.value
