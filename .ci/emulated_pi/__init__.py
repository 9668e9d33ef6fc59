"""An emulated Pi, which installs the project from a card and plays a game. See docs/emulated-pi.md."""
