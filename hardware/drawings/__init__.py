"""Makes the hub's hole-by-hole page and the picture of the Pi's header: `python -m hardware.drawings`."""
