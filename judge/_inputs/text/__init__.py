"""Reads an input's text into values by a description, validates those, and writes them back."""
