"""PDFs at true scale, from the art of the display. Lengths are in millimetres."""
