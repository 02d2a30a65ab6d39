"""Defines what a pool of workers does, and the pool that needs no workers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Self, TypeVar

T = TypeVar("T")
Task = Callable[[], Any]  # picklable, and safe to run twice


class Pool(ABC):
    """Runs tasks on workers.

    Call `submit` while `has_room`, and `result` while `busy`; `each` does both. A task is taken
    only when a worker is free, so that each can depend on the results so far. Leaving a `with`
    block closes the pool.
    """

    @property
    @abstractmethod
    def size(self) -> int:
        """Says how many tasks can run at once."""

    @property
    @abstractmethod
    def busy(self) -> int:
        """Counts the submitted tasks whose results have not been taken."""

    @abstractmethod
    def submit(self, key: Any, task: Task) -> None:
        """Starts a task. `key` comes back with its result."""

    @abstractmethod
    def result(self) -> tuple[Any, Any]:
        """Waits for the next task to end, and returns its key and result. Raises what it raised."""

    @abstractmethod
    def abandon(self) -> None:
        """Drops the running tasks. The pool can be used again."""

    def close(self) -> None:
        """Drops the running tasks and ends the workers."""
        self.abandon()

    def on_each_machine(self, task: Callable[[], T]) -> list[T]:
        """Runs a task once on each machine of the pool, and returns the results."""
        return [task()]

    @property
    def has_room(self) -> bool:
        """Says whether a worker is free."""
        return self.busy < self.size

    def run(self, task: Callable[[], T]) -> T:
        """Runs one task while nothing else is running, and returns its result."""
        [(_, result)] = self.each([task])
        return result

    def each(self, tasks: Iterable[Callable[[], T]]) -> Iterator[tuple[int, T]]:
        """Runs the tasks and yields (position, result) for each as it ends."""
        for position, task in enumerate(tasks):
            self.submit(position, task)
            if not self.has_room:
                yield self.result()
        while self.busy:
            yield self.result()

    def in_order(
        self,
        tasks: Sequence[Callable[[], T]],
        progress: Callable[[float, float], None] | None = None,
    ) -> list[T]:
        """Runs tasks, tells `progress` how many of how many have ended, and lists their results."""
        done: dict[int, T] = {}
        for position, result in self.each(tasks):
            done[position] = result
            if progress:
                progress(len(done), len(tasks))
        return [done[position] for position in range(len(tasks))]

    def each_or_error(
        self, tasks: Sequence[Callable[[], T]]
    ) -> Iterator[tuple[int, T | Exception]]:
        """Works as `each` does, but gives a task's error in place of its result."""
        ended: set[int] = set()
        with suppress(Exception):
            for position, result in self.each(tasks):
                ended.add(position)
                yield position, result
        # An error does not say whose it is, so the tasks that are left run one at a time.
        for position in sorted(set(range(len(tasks))) - ended):
            self.abandon()
            try:
                self.submit(position, tasks[position])
                result = self.result()[1]
            except Exception as error:
                yield position, error
            else:
                yield position, result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class InlinePool(Pool):
    """Runs tasks in this process, which for one worker saves starting any."""

    def __init__(self) -> None:
        self._waiting: list[tuple[Any, Task]] = []

    @property
    def size(self) -> int:
        return 1

    @property
    def busy(self) -> int:
        return len(self._waiting)

    def submit(self, key: Any, task: Task) -> None:
        self._waiting.append((key, task))

    def result(self) -> tuple[Any, Any]:
        key, task = self._waiting.pop(0)
        return key, task()

    def abandon(self) -> None:
        self._waiting.clear()
