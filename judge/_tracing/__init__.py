"""Traces a program line by line, and picks the steps that a failure came from."""
