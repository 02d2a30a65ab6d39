"""Loads problems in each format, and calls their code."""
