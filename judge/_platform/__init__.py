"""The POSIX calls that the engine makes outside `_process`, so that a port has one place to go."""
