"""The loop, its clocks, the wiring to devices, and what performs the table's effects."""
