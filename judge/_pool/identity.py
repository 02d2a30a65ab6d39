"""Says where a task is running."""

_name = ""


def worker_name() -> str:
    """Empty except on a cluster."""
    return _name


def set_worker_name(name: str) -> None:
    global _name
    _name = name
