"""Says what the display shows. It starts a clip and returns, so play never waits for it."""

from __future__ import annotations

import time
import wave
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from companion.devices.loudspeaker import Loudspeaker
from companion.settings import Settings
from companion.view import Millis, View
from companion.voice.clips import Clips
from companion.voice.narrator import Line, Sound, browsing, lines_of, prompt_of, sounds_between

REPEAT_AFTER: Millis = 10_000  # of silence, with nobody acting
BREATH: Millis = 150  # between sentences, and how often the end of one is looked for
LONGEST_CLIP: Millis = 20_000
LONGEST_SOUND: Millis = 3000
GENTLY: Millis = 120  # a calm table's speech fades in
LOOK_AGAIN: Millis = 60_000  # for a sound device
LET_GO: Millis = 300_000  # of the device after so long a silence, so that one plugged in anew is found


class Mixer:
    """The loudspeaker, with each clip taken to be over when its length has passed."""

    def __init__(self) -> None:
        self._loudspeaker, self._ends = Loudspeaker(), 0.0
        self.close, self.volume = self._loudspeaker.close, self._loudspeaker.volume

    def open(self) -> bool:
        return True

    def say(self, files: Sequence[Path], fade_in: Millis) -> bool:
        self._loudspeaker.say(files, fade_in)
        self._ends = time.monotonic() + _length(files) / 1000
        return True

    def speaking(self) -> bool:
        return time.monotonic() < self._ends

    def hush(self) -> None:
        self._loudspeaker.hush()

    def sound(self, files: Sequence[Path], longest: Millis) -> Millis:
        self._loudspeaker.sound(files, longest)
        return min(longest, _length(files))


def _length(files: Sequence[Path]) -> Millis:
    """Exact for Opus and WAV. Any other kind is taken to have 64 kbit a second."""
    for file in files:
        with suppress(OSError, EOFError, wave.Error):
            data = file.read_bytes()
            if b"OpusHead" in data[:64]:
                last_page = data.rfind(b"OggS")
                return int.from_bytes(data[last_page + 6 : last_page + 14], "little") // 48
            if file.suffix.lower() != ".wav":
                return len(data) // 8
            with wave.open(str(file)) as sound:
                return int(sound.getnframes() * 1000 / sound.getframerate())
    return 0


class Speaker:
    def __init__(
        self, settings: Callable[[], Settings], clips: Clips, mixer: Callable[[], Mixer] = Mixer
    ) -> None:
        self._settings, self._clips, self._new_mixer = settings, clips, mixer
        self._mixer: Mixer | None = None
        self._look_at: Millis = 0
        self._view: View | None = None
        self._shown: list[Line] = []
        self._to_say: list[Line] = []
        self._to_sound: list[Sound] = []
        self._saying: Line | None = None
        self._began: Millis = 0
        self._sounds_until: Millis = 0
        self._stirred_at: Millis = 0  # the last speech, sound or act
        self._may_repeat = False

    def show(self, view: View, now: Millis) -> Millis | None:
        if view is not self._view:
            self._follow(view, now)
        settings = self._settings()
        if not (view.look.volume and settings.sound.speech):
            self._hush()
            self._shown, self._to_say, self._may_repeat = [], [], False
        if not view.look.volume or view.look.calm:
            self._to_sound = []
        repeat_at = self._stirred_at + round(REPEAT_AFTER * settings.access.patience)
        if self._may_repeat and not (self._saying or self._to_say) and now >= repeat_at:
            self._to_say, self._may_repeat = [prompt_of(view)], False
        if due := self._play(view, now):
            return due
        if self._mixer and self._may_repeat:
            return self._stirred_at + round(REPEAT_AFTER * settings.access.patience)
        if now >= self._stirred_at + LET_GO:
            self.close()
        return self._stirred_at + LET_GO if self._mixer else None

    def close(self) -> None:
        if self._mixer:
            self._mixer.close()
        self._mixer = self._saying = None

    def _follow(self, view: View, now: Millis) -> None:
        before, self._view = self._view, view
        if before and before.look.language != view.look.language:
            self._hush()
            self._shown = []
        lines = lines_of(view)
        new = [line for line in lines if line not in self._shown]
        if before and new and browsing(before, view):
            self._hush()
            self._to_say = []
        elif self._saying not in lines:
            self._hush()
        self._shown, self._to_say = lines, [line for line in lines if line in new or line in self._to_say]
        self._may_repeat |= prompt_of(view) in new
        if before:
            self._to_sound = sounds_between(before, view, now) or self._to_sound
            if new or view.lights.touched != before.lights.touched or view.stage != before.stage:
                self._stirred_at = now
        if self._mixer:
            self._mixer.volume(view.look.volume)

    def _play(self, view: View, now: Millis) -> Millis | None:
        """Sounds come first, and sentences one after another. Returns when to go on, or None once done."""
        if self._saying and self._mixer:
            self._stirred_at = now
            if not self._mixer.speaking() or now >= self._began + LONGEST_CLIP:
                self._hush()
        if self._to_sound and (now >= self._sounds_until or self._to_sound[0] == "die"):
            files = self._clips.sound(self._to_sound.pop(0))
            if mixer := self._opened(view, now):
                self._sounds_until = self._stirred_at = now + mixer.sound(files, LONGEST_SOUND)
        if now < self._sounds_until:
            return self._sounds_until
        self._to_sound = []
        while self._to_say and not self._saying:
            line = self._to_say.pop(0)
            files = self._clips.speech(line.message, view.look.language)
            if files and (mixer := self._opened(view, now)) and mixer.say(files, GENTLY * view.look.calm):
                self._saying, self._began, self._stirred_at = line, now, now
        return now + BREATH if self._saying else None

    def _hush(self) -> None:
        if self._saying and self._mixer:
            self._mixer.hush()
        self._saying = None

    def _opened(self, view: View, now: Millis) -> Mixer | None:
        if not self._mixer and now >= self._look_at:
            if (mixer := self._new_mixer()).open():
                mixer.volume(view.look.volume)
                self._mixer = mixer
            else:
                self._look_at = now + LOOK_AGAIN
        return self._mixer
