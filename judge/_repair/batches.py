"""Divides edits into builds, with the likeliest and cheapest first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from judge._source.edit import Edit
from judge._source.instrument.slots import Slots

_EDIT_BYTES = 30  # what running an edit costs, as so much source to compile


@dataclass(frozen=True)
class _Costs:
    """What building costs in one language, in bytes of variants."""

    first_batch: int
    largest_batch: int  # for Java, a method may have only 64 KB of code
    lone_build: int
    most_lone: int


_COSTS = {
    "c": _Costs(30_000, 90_000, 8_000, 16),
    "cpp": _Costs(30_000, 120_000, 60_000, 6),
    "java": _Costs(30_000, 50_000, 50_000, 6),
    "python": _Costs(6_000, 24_000, 0, 0),
}


@dataclass(frozen=True)
class StandaloneEdit:
    """An edit that needs a build of its own, such as of a global array's size."""

    number: int


def _size_of(edit: Edit, slots: Slots | None) -> int | None:
    """Gives the bytes that an edit adds to a build, or None if it cannot share one."""
    if not slots:
        return _EDIT_BYTES
    picks = slots.picks_for(edit)
    return _EDIT_BYTES + sum(len(text) for _, text in picks) if picks else None


def batches_of(
    edits: Mapping[int, Edit], slots: Slots | None, grammar: str
) -> Iterator[dict[int, Edit] | StandaloneEdit]:
    """Yields the edits in ever larger batches, with the lone ones where their likelihood earns."""
    costs = _COSTS[grammar]
    sizes = {number: _size_of(edit, slots) for number, edit in edits.items()}
    lone = [number for number in edits if sizes[number] is None][: costs.most_lone]
    shared = {n: size for n, size in sizes.items() if size and size < costs.largest_batch // 8}
    costs_of = {**shared, **dict.fromkeys(lone, costs.lone_build)}
    batch: dict[int, Edit] = {}
    waiting: list[StandaloneEdit] = []
    room = limit = costs.first_batch
    for number in sorted(costs_of, key=lambda n: -edits[n].likelihood / (costs_of[n] + 200)):
        if number not in shared:
            waiting.append(StandaloneEdit(number))
            continue
        batch[number] = edits[number]
        room -= shared[number]
        if room <= 0:
            yield dict(sorted(batch.items()))
            yield from waiting
            batch, waiting = {}, []
            room = limit = min(limit * 3 // 2, costs.largest_batch)
    if batch:
        yield dict(sorted(batch.items()))
    yield from waiting
