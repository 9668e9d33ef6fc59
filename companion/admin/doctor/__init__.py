"""Checks a table's parts, and says what to do about each that is wrong."""
