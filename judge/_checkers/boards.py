"""Which boards of a file an output has right."""

from judge._model.problem import Batch


def label_of(batch: Batch, number: int) -> bytes:
    return batch.label.replace("{}", str(number)).encode()


def printed_for_each(batch: Batch, count: int, output: bytes) -> list[bytes]:
    """What was printed for each board: from its label to the next, or else its line."""
    lines = [b" ".join(line.split()) for line in output.splitlines() if line.strip()]
    starts: list[int | None] = list(range(count))
    if batch.label:
        found, starts, offset = b" ".join(lines) + b" ", [], 0
        for number in range(1, count + 1):
            at = found.find(label_of(batch, number) + b" ", offset)
            starts.append(None if at < 0 else at)
            offset = max(offset, at)
        if sum(start is not None for start in starts) * 2 > count or len(lines) != count:
            return _between(found, starts)
    return [*lines[: count - 1], b" ".join(lines[count - 1 :]), *[b""] * count][:count]


def _between(text: bytes, starts: list[int | None]) -> list[bytes]:
    pieces, end = [], len(text)
    for start in reversed([0, *starts[1:]]):  # whatever comes first counts against the first board
        pieces.append(b"" if start is None else text[start:end].strip())
        end = end if start is None else start
    return pieces[::-1]


def wrong_boards(batch: Batch, answer: bytes, output: bytes) -> list[int]:
    """Their indexes, from 0."""
    expected = [line.split() for line in answer.splitlines() if line.strip()]
    printed = printed_for_each(batch, len(expected), output)
    return [index for index, words in enumerate(expected) if printed[index].split() != words]
