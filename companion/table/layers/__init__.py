"""What stays on while screens come and go. `table/stack.py` gives their order."""
