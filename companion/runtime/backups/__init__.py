"""Backing a table up, and restoring it: for the operator's menu and for the commands."""
