"""Works out what follows from a description: each variable's bounds, and how it is drawn."""
