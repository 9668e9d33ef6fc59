"""Gives a running table its voice."""

from __future__ import annotations

import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from companion.devices.speaker import Mixer, Speaker
from companion.runtime.running import RunningTable
from companion.settings.town import Town
from companion.voice.clips import Clips

OWN_FOLDER = "voice"  # beside the settings


def add_speech(running: RunningTable, town: Town, mixer: Callable[[], Mixer] = Mixer) -> None:
    """Call it after adding the display, so that the picture is never later for the sound."""
    clips = Clips(running.launch.file.beside(OWN_FOLDER))
    speaker = Speaker(lambda: running.table.scene.settings, clips, mixer)
    if town.facts:
        _read_facts_aloud(running, town, clips)
    running.cleanup.callback(speaker.close)
    running.loop.outputs.append(speaker.show)


def _read_facts_aloud(running: RunningTable, town: Town, clips: Clips) -> None:
    from companion.voice.espeak import read_facts_aloud

    try:
        folder = running.cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    except OSError:  # nowhere to write, so the facts are only introduced
        return
    work = (town, Path(folder), clips.read_aloud.__setitem__)
    threading.Thread(target=read_facts_aloud, args=work, daemon=True).start()
