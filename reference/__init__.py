"""The bundled puzzles: plain rules, fast solvers, known mistakes and drawings."""
