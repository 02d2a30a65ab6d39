"""Runs one program under limits and reports facts. Knows nothing of answers."""
