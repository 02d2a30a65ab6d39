"""Puts many edits of a source into one build, from which any can be run in a millisecond or so.

In C, C++ and Java, `slots` finds the statements and conditions that can be swapped as the program
runs, and `schema` writes a source with every variant of each. Python needs none of that, since its
warm runtime can compile each edited source. `building` makes either kind.
"""
