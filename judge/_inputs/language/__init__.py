"""The notation that describes an input. `parser` turns its text into a `Description`."""
