"""Makes a failing input smaller. `shrinker` tries the `steps`, which keep an input valid."""
