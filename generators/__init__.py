"""Boards for the bundled puzzles: families, validators and steps to a smaller board."""
