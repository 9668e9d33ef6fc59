"""All that the table shows at one moment. It holds messages, never English, and no pixels."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from companion.rules.board import Board
from companion.rules.chores import Chore
from companion.rules.names import ROOMS, SHIRTS, Shirt, Zone
from companion.rules.position import Position

Millis: TypeAlias = int  # on a monotonic clock: the date never matters
BLINK: Millis = 500  # on for this long, then off for as long
MOST_BAGS = 20  # that an ending counts aloud


@dataclass(frozen=True)
class Message:
    """A whole sentence, by its id in `companion.words`."""

    id: str
    shirt: Shirt | None = None
    zone: Zone | None = None
    to: Zone | None = None
    count: int | None = None
    text: str | None = None  # shown as it is, and never spoken: a name, a code, a figure
    friend: Shirt | None = None  # a second shirt


IconName: TypeAlias = Literal[
    "die",  # value: the face, or none for a die waiting to be rolled
    "shirt",  # value: the shirt, or none for a plain one
    "zone",  # value: the zone, as a little room or garden with its number or letter
    "mat",  # a lit mat; value: the zone, if it is a certain one
    "button",  # value: die, next, ok or back
    "cards",  # value: how many
    "container",  # value: the garden, whose bin colour it has
    "waste",  # value: paper, glass, plastic or food
    "level",  # value: journey, short, easy, printed or house
    "arrow", "pile", "box", "lock", "power", "skip", "stay", "greet", "one-at-a-time", "trophy",
    "play", "hint", "look", "volume", "new-game", "coach", "question", "tick", "cross", "warning",
    "language", "brightness", "date", "setup", "reader", "figures", "usb", "shutdown",
    "teacher", "eyes", "wifi", "door", "light", "tidy", "tree",
    "host", "calm", "contrast", "patience", "one-switch", "again",
    "tap", "token", "cardboard", "screen",
]  # fmt: skip


@dataclass(frozen=True)
class Icon:
    name: IconName
    value: str | int | None = None


ARROW, POWER = Icon("arrow"), Icon("power")
DIE_BUTTON, NEXT_BUTTON = Icon("button", "die"), Icon("button", "next")
OK_BUTTON, BACK_BUTTON = Icon("button", "ok"), Icon("button", "back")


class Target(NamedTuple):
    """What a finger or a token points at."""

    # An entry is taken, and a page only shown. Both are named by a number in their list.
    kind: Literal["zone", "shirt", "button", "pause", "entry", "page", "option", "nothing"]
    name: str = ""


NOTHING, PAUSE = Target("nothing"), Target("pause")


class Offer(NamedTuple):
    """A thing to touch that has no place on the stage."""

    target: Target
    icon: Icon


SHIRT_OFFERS = tuple(Offer(Target("shirt", shirt), Icon("shirt", shirt)) for shirt in SHIRTS)


class Rank(IntEnum):
    """Which note gets the one place for a note, and which sentence is said first."""

    ASIDE = 0  # a fact, or news that can wait
    REASON = 1  # for a suggestion
    NEWS = 2  # said before the prompt, as it would be stale after it
    RULE = 3
    URGENT = 4  # a misplaced shirt, a hint that was asked for, the pile running out


@dataclass(frozen=True)
class Say:
    """A sentence, and the same as a row of up to four pictures for those who cannot read."""

    message: Message
    picture: tuple[Icon, ...] = ()
    rank: Rank = Rank.ASIDE


@dataclass(frozen=True)
class News:
    """What has just happened, which the picture shows and the voice tells."""

    message: Message
    at: Millis
    rank: Rank = Rank.ASIDE
    praise: bool = False  # once the next child has been called, it would seem to be hers


@dataclass(frozen=True)
class Tumble:
    """The last roll. Its tumble is only a picture."""

    face: int
    at: Millis


@dataclass(frozen=True)
class BoardStage:
    """The shop with a position in it. The lit zones are in the view's `lights`."""

    position: Position
    die: Tumble | None = None
    highlight: Zone | None = None  # what OK would take
    push: tuple[Zone, Zone | None] | None = None  # a superpower being chosen: from, and perhaps to
    misplaced: Shirt | None = None  # the shirt that is being shown where it belongs
    pile_low: bool = False
    suggested: Zone | None = None  # where the host points; any other lit zone counts too


@dataclass(frozen=True)
class LineupShirt:
    shirt: Shirt
    joined: bool = True
    highlighted: bool = False
    die: Tumble | None = None  # its opening roll
    coach: bool = False  # the coach plays it


@dataclass(frozen=True)
class LineupStage:
    """The shirts, while players join and roll to see who starts."""

    seats: tuple[LineupShirt, ...]
    level: str | None = None
    level_highlighted: bool = False


@dataclass(frozen=True)
class EndingStage:
    """A win or a loss, which the position's phase tells apart."""

    position: Position
    since: Millis
    bags: int = 0  # that the team picked up


Topic: TypeAlias = Literal["shop", "trash", "meet", "goal", "collect", "pile", "lock", "power"]


@dataclass(frozen=True)
class StoryStage:
    """The host shows one idea of the game. The position is a game's start, for its rules and its shirts."""

    topic: Topic
    position: Position
    since: Millis


@dataclass(frozen=True)
class SortStage:
    """One thing to sort, and the bins to choose from, each known by its garden."""

    waste: str
    bins: tuple[Zone, ...]
    highlighted: Zone | None = None
    answer: Zone | None = None  # the right bin, once the thing is on its way there
    since: Millis = 0  # the question, or else the answer


@dataclass(frozen=True)
class Item:
    label: Message
    icon: Icon | None = None
    value: Message | None = None


@dataclass(frozen=True)
class ListStage:
    """A menu, a checklist or rows of figures. A long one scrolls to keep the highlighted item in sight."""

    title: Message
    items: tuple[Item, ...]
    highlighted: int | None = None
    pickable: bool = False


@dataclass(frozen=True)
class PickStage:
    """A few big pictures, of which one is to be picked."""

    items: tuple[Item, ...]
    highlighted: int | None = None


@dataclass(frozen=True)
class AimStage:
    """A mark to touch, at these shares of the whole display's width and height."""

    x: float
    y: float


@dataclass(frozen=True)
class PosterStage:
    """One big picture, with any of: a title, lines of text (a name, an error), a QR code."""

    picture: tuple[Icon, ...] = ()
    title: Message | None = None
    lines: tuple[Message, ...] = ()
    qr: str | None = None


@dataclass(frozen=True)
class Mark:
    zone: Zone
    icon: Icon | None = None
    text: str | None = None


@dataclass(frozen=True)
class MapStage:
    """The board without a game, for setting up and checking. A zone can carry an icon and a short text."""

    board: Board
    marks: tuple[Mark, ...] = ()
    highlight: Zone | None = None
    lit: bool = True  # it shows the view's lights, and not only the board does


Stage: TypeAlias = (
    BoardStage
    | LineupStage
    | EndingStage
    | ListStage
    | PosterStage
    | MapStage
    | StoryStage
    | SortStage
    | PickStage
    | AimStage
)
Sign: TypeAlias = Literal["readers-away", "not-saved", "needs-adult"]


@dataclass(frozen=True)
class Lights:
    steady: frozenset[Zone] = frozenset()  # "you may go here"
    blinking: frozenset[Zone] = frozenset()  # "look here"
    touched: tuple[tuple[Zone, Shirt], ...] = ()  # mats that a shirt has just stepped on

    def on(self, now: Millis) -> frozenset[Zone]:
        return self.steady | self.blinking if now % (2 * BLINK) < BLINK else self.steady - self.blinking


@dataclass(frozen=True)
class Look:
    """How this table's players want things shown."""

    language: str = "en"
    calm: bool = False  # no animation, and no sudden sound
    high_contrast: bool = False
    brightness: int = 100  # percent
    volume: int = 70  # percent
    bins: tuple[str, ...] = ()  # a town's own colours for the containers of A to D, as #RRGGBB
    rooms: tuple[Zone, ...] = ROOMS  # the board's heart, star, sun and leaf rooms
    touch: bool = False  # there is a touch screen or a mouse, so the four buttons are on the display


@dataclass(frozen=True)
class Milestone:
    """Where the children are on the journey."""

    step: int  # from 1; after a win, the one that comes next
    steps: int
    games: int  # that they have finished: the tree grows with each
    wins: int  # each is an apple on the tree


@dataclass(frozen=True)
class View:
    screen: str
    stage: Stage
    prompt: Say  # the one next thing to do
    player: Shirt | None = None  # whose turn it is
    caller: str | None = None  # in a lesson, the name of the child or team whose turn it is
    chores: tuple[Chore, ...] = ()  # they stay in sight while the next step is asked for
    note: Say | None = None  # an aside: a misplaced shirt, a rule explained, a hint, a fact
    lights: Lights = Lights()
    choice: str | None = None  # the action that OK would take, or its first part
    offers: tuple[Offer, ...] = ()
    misplaced: tuple[tuple[Shirt, Zone], ...] = ()
    signs: frozenset[Sign] = frozenset()
    look: Look = Look()
    suggested: str | None = None  # the action that the table points the children to
    journey: Milestone | None = None
    title: Message | None = None  # over the attract mode
    news: tuple[News, ...] = ()
    known: frozenset[str] = frozenset()  # ids of prompts and chores that the children know by now
    pressed_at: Millis | None = None  # a child's last press
    nudged_at: Millis | None = None  # a press that could do nothing, so the prompt calls for attention
