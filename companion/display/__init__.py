"""Draws a `View` as pixels."""
