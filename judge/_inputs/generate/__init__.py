"""Draws values within the plan that `analysis` made. `generation` is the way in."""
