"""The game's look as SVG and geometry, for the display, the page and paper alike. It needs no pygame."""
