"""Builds a source that is only a function, together with the code that calls it."""
