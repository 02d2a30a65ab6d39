"""Rewrites a copy of a source file so that its logic can be judged."""
