"""Plays a table without hands: scripts and the demo."""
