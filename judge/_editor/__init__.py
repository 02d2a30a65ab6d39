"""The language server, through which editors check a file."""
