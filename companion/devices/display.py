"""The display's outputs: a desktop window, full screen on KMS, or an SPI panel's framebuffer."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Protocol

import pygame

from companion import settings
from companion.base.mistake import Mistake
from companion.devices.desktop import has_desktop
from companion.devices.framebuffer import Framebuffer, find_panel
from companion.display.painter import Painter
from companion.table.events import Event, Trouble
from companion.view import Millis, View

DEFAULT_SIZE = (480, 320)
LARGEST_FULL_SCREEN = 1280  # wider screens are drawn smaller and scaled by the GPU
PUMP: Millis = 200
LOOK_AGAIN: Millis = 2000


class Display(Protocol):
    closed: bool  # by the user, which ends the program

    def show(self, view: View, now: Millis) -> Millis | None:
        """Called after each step of the loop, and at the time that it returns. It draws only what changed."""

    def close(self) -> None: ...


class OffScreen:
    """The display's picture, painted again only when it would differ."""

    def __init__(self, size: tuple[int, int], rotate: int = 0) -> None:
        """`size` is the output's. `rotate` turns the picture clockwise within it."""
        upright = (size[1], size[0]) if rotate % 180 else size
        self._surface, self._painter, self._rotate = pygame.Surface(upright), Painter(upright), rotate
        self._view: View | None = None
        self.due: Millis | None = None

    def changed(self, view: View, now: Millis) -> pygame.Surface | None:
        if view == self._view and (self.due is None or now < self.due):
            return None
        self._view, self.due = view, self._painter.paint(self._surface, view, now)
        return pygame.transform.rotate(self._surface, -self._rotate) if self._rotate else self._surface


def start_video(driver: str | None = None) -> None:
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    asked = os.environ.get("SDL_VIDEODRIVER")
    if driver and not asked:
        os.environ["SDL_VIDEODRIVER"] = driver
    remedy = (
        "Plug a display in, run 'sudo apt install libegl1 libgles2 libgbm1 libgl1-mesa-dri', and add this "
        "user to the groups video and render. For an SPI panel, set display.output to its /dev/fbN"
        if driver
        else "Run this on a desktop, or run 'trashfree demo', which needs no screen"
    )
    try:
        pygame.display.init()
    except pygame.error as error:
        raise Mistake(f"there is no display ({error})", remedy) from None
    finally:
        if not asked:
            os.environ.pop("SDL_VIDEODRIVER", None)
    # With nothing to draw on, SDL succeeds on a driver that shows nothing.
    if not asked and pygame.display.get_driver() in ("offscreen", "dummy"):
        pygame.display.quit()
        raise Mistake("there is no display", remedy)
    if pygame.display.get_driver() == "x11":
        # Otherwise SDL loads OpenGL just to copy pixels, which takes more memory than all the rest.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


class SdlDisplay:
    def __init__(self, size: tuple[int, int] | None, rotate: int, full_screen: bool) -> None:
        start_video("kmsdrm" if full_screen else None)
        self.closed = False
        if size and rotate % 180:
            size = (size[1], size[0])
        try:
            if full_screen:
                width, height = pygame.display.get_desktop_sizes()[0]
                shrink = -(-max(width, height) // LARGEST_FULL_SCREEN)
                size = size or (width // shrink, height // shrink)
                pygame.display.set_mode(
                    size, pygame.FULLSCREEN | (pygame.SCALED if size != (width, height) else 0)
                )
                pygame.mouse.set_visible(False)
            else:
                size = size or (DEFAULT_SIZE[::-1] if rotate % 180 else DEFAULT_SIZE)
                pygame.display.set_mode(size)
        except pygame.error as error:
            pygame.display.quit()
            raise Mistake(
                f"the display cannot be opened ({error})", "Check display.size and the cable"
            ) from None
        pygame.display.set_caption("B Trash Free")
        self._canvas = OffScreen(size, rotate)
        self._pumped_at = -PUMP

    def show(self, view: View, now: Millis) -> Millis:
        exposed = False
        if now - self._pumped_at >= PUMP:
            self._pumped_at = now
            kinds = {event.type for event in pygame.event.get()}
            self.closed, exposed = self.closed or pygame.QUIT in kinds, pygame.WINDOWEXPOSED in kinds
        picture, screen = self._canvas.changed(view, now), pygame.display.get_surface()
        if picture and screen:
            screen.blit(picture, (0, 0))
        if picture or exposed:
            pygame.display.flip()
        return min(self._pumped_at + PUMP, self._canvas.due or now + PUMP)

    def close(self) -> None:
        pygame.display.quit()


class PanelDisplay:
    closed = False

    def __init__(self, framebuffer: Framebuffer, rotate: int) -> None:
        self._framebuffer, self._canvas = framebuffer, OffScreen(framebuffer.size, rotate)

    def show(self, view: View, now: Millis) -> Millis | None:
        if picture := self._canvas.changed(view, now):
            self._framebuffer.write(picture)
        return self._canvas.due

    def close(self) -> None:
        self._framebuffer.close()


def open_display(wanted: settings.Display) -> Display:
    size = settings.read_size(wanted.size) if wanted.size else None
    output = wanted.output
    if output == "auto":
        output = "window" if has_desktop() else find_panel() or "kms"
    if output in ("window", "kms"):
        return SdlDisplay(size, wanted.rotate, full_screen=output == "kms")
    return PanelDisplay(Framebuffer(output), wanted.rotate)


class PatientDisplay:
    """Plays on without a display that is late or has failed, names it, and takes it up when it comes."""

    def __init__(
        self, open: Callable[[], Display], post: Callable[[Event], None], first: Display | None
    ) -> None:
        self._open, self._post, self._display = open, post, first
        self._try_at: Millis = 0
        self._trouble: str | None = None
        self.closed = False

    def show(self, view: View, now: Millis) -> Millis | None:
        if not self._display and now < self._try_at:
            return self._try_at
        try:
            self._display = self._display or self._open()
            due, trouble = self._display.show(view, now), None
            self.closed = self._display.closed
        except (Mistake, pygame.error) as error:
            self.close()
            due = self._try_at = now + LOOK_AGAIN
            trouble = (
                str(error)
                if isinstance(error, Mistake)
                else f"the display failed ({error}). Check its cable."
            )
        if trouble != self._trouble:
            self._trouble = trouble
            self._post(Trouble(now, "display", trouble))
        return due

    def close(self) -> None:
        display, self._display = self._display, None
        if display:
            display.close()
