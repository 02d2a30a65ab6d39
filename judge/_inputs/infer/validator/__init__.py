"""Takes a guess to the bounds that a validator has. `widening` is the way in."""
