"""Whole games to show, say and explain."""

from pathlib import Path

from companion.base.textfile import numbered_words

RECORDS = Path(__file__).parents[1] / "rules" / "games"


def record(name):
    """The players and the actions of a recorded game."""
    _, players, *actions = (words for _, words in numbered_words((RECORDS / f"{name}.trashfree").read_text()))
    return players[1:], [" ".join(words) for words in actions]
