from contextlib import closing

import pytest

from tests.classroom.room import Room


@pytest.fixture
def room(tmp_path, monkeypatch):
    with closing(Room(tmp_path, monkeypatch)) as room:
        yield room
