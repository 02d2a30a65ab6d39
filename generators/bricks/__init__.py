"""Boards for 벽돌 깨기."""
