"""Turns source files into programs, and runs them."""
