"""Colours that must be told apart stay apart for children with each common kind of colour blindness."""

import math
from itertools import combinations

import pytest

from companion.art import palette
from companion.view.bins import USUAL_BINS

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))  # white is 1, 1, 1
APART = 20  # CIE76, where about 2.3 is just noticeable
READABLE = 4.5  # WCAG's contrast for small text


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def seen(colour, eyes):
    shares = [channel / 255 for channel in palette.channels(colour)]
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in shares]
    return times(TO_XYZ, times(EYES[eyes], linear))


def distance(one, other, eyes):
    def lab(colour):
        x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in seen(colour, eyes))
        return 116 * y - 16, 500 * (x - y), 200 * (y - z)

    return math.dist(lab(one), lab(other))


def contrast(one, other, eyes):
    dark, light = sorted(seen(colour, eyes)[1] + 0.05 for colour in (one, other))
    return light / dark


GROUPS = {
    "shirts": palette.SHIRT_COLOURS.values(),
    "buttons": palette.BUTTON_COLOURS.values(),
    "bins": USUAL_BINS,
    "frames": (palette.LIT, palette.LOOK, palette.ALARM),
    "a lit frame on grass": (palette.LIT, palette.GRASS),
    "a lit frame on bricks": (palette.LIT, palette.BRICK),
}


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("group", GROUPS)
def test_colours_stay_apart(group, eyes):
    assert min(distance(*pair, eyes) for pair in combinations(GROUPS[group], 2)) >= APART


def test_the_check_notices_a_red_and_a_green_that_only_some_can_tell_apart():
    assert distance("#C85A3C", "#6E8C32", "typical") > 2 * APART
    assert distance("#C85A3C", "#6E8C32", "deuteranopia") < APART


@pytest.mark.parametrize("eyes", EYES)
def test_text_and_symbols_stand_out(eyes):
    text = [
        (palette.WHITE, palette.BAG),
        (palette.INK, palette.LIT),
        (palette.LOOK, palette.WHITE),
        (palette.FAINT, palette.LAWN),
    ]
    assert min(contrast(*pair, eyes) for pair in text) >= READABLE
    assert min(contrast(x, palette.ink_on(x), eyes) for x in palette.SHIRT_COLOURS.values()) >= 3
