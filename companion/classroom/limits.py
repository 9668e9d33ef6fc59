"""The limits on a class, for the reader of lists, the page and the register alike."""

MOST_PUPILS = 1000
LONGEST_NAME = 200  # letters, for a child or a class
