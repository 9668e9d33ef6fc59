"""The hub's end of MQTT: stores what tables send, says so, and passes on the lesson's orders."""

from __future__ import annotations

import logging
import queue
import sqlite3
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from companion.base.mistake import Mistake, quoted
from companion.classroom import messages
from companion.classroom.coordinator import Coordinator
from companion.classroom.hub.accounts import (
    DASHBOARD,
    HUB,
    MOST_TABLES,
    Accounts,
    Admissions,
    table_name,
    table_number,
)
from companion.classroom.hub.connection import Connection
from companion.classroom.page.sign_in import same
from companion.lessons.orders import Orders, Status
from companion.rules.game import Game
from companion.store.games import Games, Stored

if TYPE_CHECKING:
    from companion.classroom.hub.broker import Broker

log = logging.getLogger(__name__)
_MOST_WAITING = 2000  # messages: a game that is dropped is sent again
_BATCH = 200


class _Arrived(NamedTuple):
    table: str
    game: Game
    stored: Stored


class Hub:
    def __init__(
        self, coordinator: Coordinator, accounts: Accounts, where: messages.Account, broker: Broker | None
    ) -> None:
        """`where` is the broker's address, and `broker` is the hub's own, if it has one."""
        self._coordinator, self._accounts, self.where, self._broker = coordinator, accounts, where, broker
        self.admissions = Admissions()
        self.dashboard = DASHBOARD, accounts.password(DASHBOARD)
        self._games: Games | None = None
        self._inbox: queue.Queue[tuple[str, bytes] | None] = queue.Queue(_MOST_WAITING)
        topics = messages.topic("+", "status"), messages.topic("+", "game")
        own = replace(where, name=HUB, password=accounts.password(HUB))
        self.connection = Connection(own, topics, self._hear, self._changed)
        self._storing = threading.Thread(target=self._store_for_ever, daemon=True)
        for number in coordinator.register.tables():
            coordinator.add_table(table_name(number))

    @property
    def own_broker(self) -> bool:
        return self._broker is not None

    def start(self) -> None:
        self._storing.start()
        self.connection.start()

    def close(self) -> None:
        self.connection.close()
        self._inbox.put(None)
        self._storing.join()
        self._close_the_store()

    def tell(self, table: str, orders: Orders) -> None:
        """Orders hold names, so the broker does not retain them: a table that comes back is told again."""
        self.connection.send(messages.topic(table, "orders"), messages.encode(orders))

    def admit(self, secret: str, who: str, name: str = "", password: str = "") -> messages.Account:
        """A table that joins again, as after the hub's address has changed, stays the table that it was."""
        self.admissions.check(secret, who)
        coordinator = self._coordinator
        with coordinator.lock:
            if name not in coordinator.tables or not same(password, self._accounts.password(name)):
                if len(coordinator.tables) >= MOST_TABLES:
                    raise Mistake(f"the hub has {MOST_TABLES} tables", "Remove one")
                name = table_name(coordinator.register.add_table())
                coordinator.add_table(name)
        host = "" if self.own_broker else self.where.host
        return replace(self.where, name=name, password=self._accounts.password(name), host=host)

    def remove(self, name: str) -> None:
        if name in self._coordinator.tables:
            self.tell(name, Orders())
            self._coordinator.register.remove_table(table_number(name))
            self._coordinator.remove_table(name)
            if self._broker:
                self._broker.reload()

    def _changed(self, up: bool) -> None:
        if not up:
            self._coordinator.lose_touch()

    def _hear(self, topic: str, data: bytes) -> None:
        _, table, subject = topic.split("/")
        try:
            if table not in self._coordinator.tables:
                raise Mistake("no such table has joined", "Join it with a code")
            if subject == "status":
                self._coordinator.hear(table, messages.decode(data, Status))
            else:
                with suppress(queue.Full):
                    self._inbox.put_nowait((table, data[: messages.LARGEST + 1]))
        except Mistake as mistake:
            _dropped(topic, mistake)

    def _store_for_ever(self) -> None:
        while True:
            batch = [self._inbox.get()]
            batch += [self._inbox.get() for _ in range(min(self._inbox.qsize(), _BATCH))]
            arrived = [found for message in batch if message and (found := _replayed(*message))]
            try:
                self._store(arrived)
            except (sqlite3.Error, OSError, Mistake) as error:
                log.warning("games are not being stored (%s). The tables will send them again.", error)
                self._close_the_store()
            if None in batch:
                return

    def _store(self, arrived: list[_Arrived]) -> None:
        if not arrived:
            return
        owners = self._coordinator.register.claim(
            (each.game.id, table_number(each.table)) for each in arrived
        )
        own = []
        for each in arrived:
            if owners.get(each.game.id) == table_number(each.table):
                own.append(each)
            else:
                _dropped(
                    messages.topic(each.table, "game"), Mistake("the game is another table's", "Leave it out")
                )
        self._games = self._games or Games.to_write(self._coordinator.folder)
        self._games.put(each.stored for each in own)
        for table, game, _ in own:
            self.connection.send(
                messages.topic(table, "stored"), messages.encode(messages.Receipt(game.id, game.revision))
            )
            self._coordinator.see(table, game)

    def _close_the_store(self) -> None:
        games, self._games = self._games, None
        with suppress(sqlite3.Error, OSError):
            if games:
                games.close()


def _replayed(table: str, data: bytes) -> _Arrived | None:
    try:
        return _Arrived(table, *messages.decode(data, messages.SharedGame).replayed())
    except Mistake as mistake:
        _dropped(messages.topic(table, "game"), mistake)
        return None


def _dropped(topic: str, mistake: Mistake) -> None:
    log.warning("dropped a message on %s: %s", quoted(topic), mistake)
