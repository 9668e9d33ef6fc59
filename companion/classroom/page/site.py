"""What every part of the page works with."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from flask import abort, current_app

from companion.classroom.addresses import reachable
from companion.classroom.coordinator import Coordinator
from companion.classroom.messages import Invitation
from companion.classroom.page.sign_in import SignInCodes
from companion.classroom.register import Class, Entered
from companion.rules.board import Board
from companion.settings import Settings

if TYPE_CHECKING:
    from companion.classroom.hub.hub import Hub


@dataclass
class Site:
    coordinator: Coordinator
    codes: SignInCodes
    settings: Settings
    board: Board
    bound: tuple[str, int]
    hub: Hub | None = None
    drawn: dict[tuple[str, str], Any] = field(default_factory=dict)  # each table as it was last drawn

    def invite(self) -> Invitation:
        return Invitation(f"{reachable(self.bound[0])}:{self.bound[1]}", self.codes.new_code())

    def class_or_404(self, id: int) -> Class:
        return (self.coordinator.register.class_(id) if id < 2**63 else None) or abort(404)

    def lesson_or_404(self, id: str) -> tuple[Entered, Class]:
        with self.coordinator.lock:
            entered, running = self.coordinator.register.lesson(id) or abort(404), self.coordinator.lesson
            if running and running.id == id:
                entered = entered._replace(lesson=running)
        return entered, self.class_or_404(entered.class_id)


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found
