"""The page's sentences, in the table's language. Their ids begin with `page.`."""

from __future__ import annotations

from markupsafe import Markup, escape

from companion.base.mistake import Mistake
from companion.classroom.page.site import site
from companion.classroom.page_mistake import PageMistake
from companion.view import Message
from companion.words import words


def say(id: str, count: int | None = None, text: object = None) -> str:
    """Plain text, which a template escapes. Around markup in `text`, the sentence is escaped here."""
    language = site().settings.language
    if isinstance(text, Markup):
        return escape(words(Message(id, count=count, text="\0"), language)).replace("\0", text)
    return words(Message(id, count=count, text=str(text)), language)


def told(mistake: Mistake) -> str:
    """Any other mistake is about a file or the machine, and stays in the English of the logs."""
    if isinstance(mistake, PageMistake):
        sentence = words(mistake.message, site().settings.language)
        return f"{mistake.file}: {sentence}" if mistake.file else sentence
    text = str(mistake)
    return text if mistake.file else text[:1].upper() + text[1:]
