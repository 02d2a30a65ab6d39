"""Guesses a description from samples.

`search` finds the `layout` that is cheapest by `costs`, with lengths from `formulas`, and
`matching` reads inputs by it. `columns` gives each value a type, and `ranges` and `relations` say
what the values obey. That makes a `guess`, which `drafts` offers as text.
"""
