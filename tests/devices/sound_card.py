"""Sound cards that a test can listen to, unplug and hang."""

import array
import math
import os
import threading
import time
import wave

from companion.devices import sound_cards

RATE = 48_000
PI_4 = {
    "Headphones": "bcm2835_headpho - bcm2835 Headphones",
    "vc4hdmi0": "vc4-hdmi - vc4-hdmi-0",
    "vc4hdmi1": "vc4-hdmi - vc4-hdmi-1",
}
USB = {"UACDemoV10": "USB-Audio - UACDemoV1.0"}
I2S = {"MAX98357A": "simple-card - MAX98357A"}


def tone(path, hertz, seconds=30):
    period = array.array("h", (round(8000 * math.sin(2 * math.pi * hertz * n / RATE)) for n in range(480)))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(period.tobytes() * round(100 * seconds))
    return path


class PipeCard:
    """A FIFO that takes samples, from SDL's disk driver or from ALSA's file plugin."""

    def __init__(self, path):
        self._path = path
        os.mkfifo(self._path)
        self.plugged = self.hung = False
        self._taken = bytearray()

    def plug_in(self):
        self.plugged, self._taken = True, bytearray()
        self._thread = threading.Thread(target=self._take, daemon=True)
        self._thread.start()

    def unplug(self):
        if self.plugged:
            self.plugged = False
            self._thread.join()

    def _take(self):
        with open(os.open(self._path, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
            while self.plugged:
                self._taken += (not self.hung and pipe.read(4096)) or b""
                time.sleep(0.01)

    def level(self, hertz):
        """How strong a tone was in the last 20 ms. `tone` makes 8000."""
        left = array.array("h", self._taken[-3840:])[::2]
        turns = (2 * math.pi * hertz * n / RATE for n in range(len(left)))
        return abs(sum(x * complex(math.cos(a), math.sin(a)) for x, a in zip(left, turns, strict=True))) / 480

    def sounds(self, *tones):
        """Whether it plays just these, of 500, 1000 and 2000 Hz."""
        return {hertz for hertz in (500, 1000, 2000) if self.level(hertz) > 500} == set(tones)


class Kernel:
    """What Linux shows of its sound cards and HDMI sockets."""

    def __init__(self, folder, monkeypatch):
        self._folder = folder
        for name in ("CARDS", "NODES", "DRM"):
            monkeypatch.setattr(sound_cards, name, folder / name)
        for name in ("AUDIODEV", "SDL_AUDIODRIVER"):
            monkeypatch.delenv(name, raising=False)
        (folder / "NODES").mkdir()

    def has(self, cards, displays=(), microphones=()):
        for number, id in enumerate(cards):
            (self._folder / "NODES" / f"pcmC{number}D0{'c' if id in microphones else 'p'}").touch()
        for socket in (1, 2):
            folder = self._folder / "DRM" / f"card1-HDMI-A-{socket}"
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "status").write_text("connected\n" if socket in displays else "disconnected\n")
        lines = (f"{n:2} [{id:15}]: {text}\n{'':22}{text}\n" for n, (id, text) in enumerate(cards.items()))
        (self._folder / "new").write_text("".join(lines) or "--- no soundcards ---\n")
        (self._folder / "new").replace(self._folder / "CARDS")
