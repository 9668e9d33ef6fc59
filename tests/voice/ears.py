"""A sound device that notes what it is asked to play, on the virtual clock."""

from companion.runtime.speech import add_speech

CLIP = 2000  # ms that each sentence takes
SOUND = 500


class Ears:
    def __init__(self, plugged=True):
        self.plugged, self.is_open, self.tries = plugged, False, 0
        self.files, self.times, self.cut_off, self.fades = [], [], [], set()
        self._ends = 0

    def equip(self, running):
        self._now = running.clock.now
        add_speech(running, running.launch.start.town, lambda: self)

    def heard(self):
        """Names of clips and sounds since last asked."""
        files, self.files = self.files, []
        return [file.stem for file in files]

    def open(self):
        self.tries += 1
        self.is_open = self.plugged
        return self.plugged

    def close(self):
        self.is_open = False

    def volume(self, percent):
        self.level = percent

    def say(self, files, fade_in):
        assert not self.speaking(), "two sentences at once"
        self._note(files)
        self._saying, self._ends = files[0].stem, self._now() + CLIP
        self.fades.add(fade_in)
        return True

    def speaking(self):
        return self._now() < self._ends

    def hush(self):
        if self.speaking():
            self.cut_off.append(self._saying)
        self._ends = 0

    def sound(self, files, longest):
        self._note(files)
        return SOUND

    def _note(self, files):
        assert self.is_open
        self.files.append(files[0])
        self.times.append(self._now())
