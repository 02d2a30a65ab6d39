"""Proposes small edits of a wrong program. `table.py` lists their kinds."""
