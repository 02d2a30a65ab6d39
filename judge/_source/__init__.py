"""Parses, edits and instruments a program's source, for fixes, mutants and explanations."""
