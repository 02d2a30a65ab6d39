"""The jobs that commands do. They return data and never print."""
