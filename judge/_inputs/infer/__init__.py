"""Guesses an input description: from samples, and then from what a validator refuses."""
