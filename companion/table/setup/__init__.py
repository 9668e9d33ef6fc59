"""Setting a table up, and checking it, on its own display and with its own buttons."""

from companion.table.setup.checklist import setup_guide
from companion.table.setup.live import reader_view
from companion.table.setup.pawns import replace_pawn

__all__ = ["reader_view", "replace_pawn", "setup_guide"]
