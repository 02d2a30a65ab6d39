"""Locks files against other judges. The system lets go of a lock when its holder dies."""

import errno
import fcntl


def lock(descriptor: int, wait: bool = True) -> None:
    """Locks a file or a folder. Without `wait`, raises OSError if another holds the lock."""
    fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)


def unlock(descriptor: int) -> None:
    """Lets go of a lock. Forked workers share it, so closing the file is not enough."""
    fcntl.flock(descriptor, fcntl.LOCK_UN)


def claim_for_this_process(descriptor: int) -> bool:
    """Takes a lock that forked workers do not inherit. Gives False if another process has it."""
    try:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # any other error means that this file system has no locks
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True
