"""Every sentence that has a clip, and the words of each."""

from __future__ import annotations

import itertools
import re
from collections.abc import Mapping, Sequence
from typing import Any

from companion.rules.house_rules import PRINTED
from companion.rules.names import FACES, GARDENS, SHIRTS, ZONES
from companion.view import Message
from companion.view.hint_words import hint_messages
from companion.voice.clips import arguments_of, clip_name
from companion.words import filled, template
from companion.words.english import sentences

# Ids that begin so are parts of sentences, are printed, are for grown-ups, or are on a silent screen.
UNSPOKEN = (
    "name.",
    "kit.",
    "window.",
    "sign.",
    "operator.",
    "teacher.",
    "setup",
    "firmware",
    "attract",
    "debrief.",
    "projector.",
    "page.",
)

# One action moves at most two cards into or out of a zone, whatever the house rules.
_USUAL: Mapping[str, Sequence[object]] = {"shirt": SHIRTS, "zone": ZONES, "to": ZONES, "count": (1, 2)}
_SPECIAL: Mapping[str, Mapping[str, Sequence[object]]] = {
    "roll.face": {"count": FACES},
    # Chores that come in a rush are added up.
    "chore.from-pile": {"count": range(1, PRINTED.cards + 1)},
    "chore.to-pile": {"count": range(1, PRINTED.cards + 1)},
    "chore.container": {"zone": GARDENS},
    "chore.container-off": {"zone": GARDENS},
}


def spoken_messages() -> list[Message]:
    hints = hint_messages()
    found, listed = list(hints), {hint.id for hint in hints}
    for id in sentences():
        if id in listed or id.startswith(UNSPOKEN):
            continue
        values = {**_USUAL, **_SPECIAL.get(id, {})}
        names = [name for name in arguments_of(id) if name != "text"]
        for chosen in itertools.product(*(values[name] for name in names)):
            arguments: dict[str, Any] = dict(zip(names, chosen, strict=True))
            if "to" not in arguments or arguments["to"] != arguments.get("zone"):
                found.append(Message(id, **arguments))
    return found


def spoken(message: Message, language: str) -> str:
    """As shown, less any sentence that holds somebody's text."""
    whole = template(message.id, language, message.count)
    kept = " ".join(part for part in re.split(r"(?<=[.!?]) ", whole) if "{text}" not in part)
    if language == "en":  # "two cards from four to two" is clear only on the display
        kept = re.sub(r"\b(from|to|in) \{(zone|to)\}", r"{\2:\1}", kept)
    return filled(kept, message, language)


def repertoire(language: str) -> dict[str, str]:
    """The words of each clip, by its name."""
    texts = {clip_name(message): spoken(message, language) for message in spoken_messages()}
    return {name: text for name, text in sorted(texts.items()) if text}
