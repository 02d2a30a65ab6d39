"""Just enough of the class file format (JVM specification, chapter 4) to find `main`."""

import struct
from collections.abc import Iterator
from pathlib import Path

_UTF8, _CLASS, _LONG, _DOUBLE, _METHOD = 1, 7, 5, 6, 10
_SIZES = {
    3: 4,
    4: 4,
    5: 8,
    6: 8,
    7: 2,
    8: 2,
    9: 4,
    10: 4,
    11: 4,
    12: 4,
    15: 3,
    16: 2,
    17: 4,
    18: 4,
    19: 2,
    20: 2,
}
_MAIN_TYPES = (b"([Ljava/lang/String;)V", b"()V")
_STATIC = 8


class ClassFile:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._entries: dict[int, int] = {}  # index in the constant pool to offset of its tag
        index, offset = 1, 10
        while index < self._number(8):
            self._entries[index], tag = offset, data[offset]
            offset += 1 + (2 + self._number(offset + 1) if tag == _UTF8 else _SIZES[tag])
            index += 2 if tag in (_LONG, _DOUBLE) else 1
        self._pool_end = offset

    def _number(self, offset: int) -> int:
        return int.from_bytes(self._data[offset : offset + 2])

    def _text(self, reference: int) -> bytes:
        """The string whose index is stored at `reference`, through a class entry if need be."""
        entry = self._entries[self._number(reference)]
        if self._data[entry] == _CLASS:
            return self._text(entry + 1)
        return self._data[entry + 3 : entry + 3 + self._number(entry + 1)]

    @property
    def name(self) -> str:
        return self._text(self._pool_end + 2).decode(errors="replace").replace("/", ".")

    def main_rank(self) -> int | None:
        """0 for the classic main, higher for the forms that newer Javas accept, or None."""
        offset = self._pool_end + 8 + 2 * self._number(self._pool_end + 6)
        ranks = []
        for _ in ("fields", "methods"):
            count, offset = self._number(offset), offset + 2
            for _ in range(count):
                if self._text(offset + 2) == b"main" and self._text(offset + 4) in _MAIN_TYPES:
                    is_static = self._number(offset) & _STATIC
                    ranks.append(_MAIN_TYPES.index(self._text(offset + 4)) + 2 * (not is_static))
                attributes, offset = self._number(offset + 6), offset + 8
                for _ in range(attributes):
                    offset += 6 + int.from_bytes(self._data[offset + 2 : offset + 6])
        return min(ranks, default=None)

    def with_call_moved(self, owner: bytes, method: bytes, new_owner: bytes) -> bytes:
        """The class with each call of the static `owner.method` going to `new_owner` instead."""
        data, count = bytearray(self._data), self._number(8)
        for entry in self._entries.values():
            if data[entry] == _METHOD and self._text(entry + 1) == owner:
                name_and_type = self._entries[self._number(entry + 3)]
                if self._text(name_and_type + 1) == method:
                    struct.pack_into(">H", data, entry + 1, count + 1)
        added = struct.pack(
            f">BH{len(new_owner)}sBH", _UTF8, len(new_owner), new_owner, _CLASS, count
        )
        struct.pack_into(">H", data, 8, count + 2)
        return bytes(data[: self._pool_end] + added + data[self._pool_end :])


def classes_in(folder: Path) -> Iterator[ClassFile]:
    """The user's classes: loose, or in the jar that holds Kotlin's library too."""
    for path in sorted(folder.rglob("*.class")):
        yield ClassFile(path.read_bytes())
    if (folder / "program.jar").exists():
        import zipfile

        with zipfile.ZipFile(folder / "program.jar") as jar:
            for name in jar.namelist():
                if name.endswith(".class") and not name.startswith(
                    ("kotlin/", "META-INF/", "org/")
                ):
                    yield ClassFile(jar.read(name))


def main_class(folder: Path, preferred: list[str]) -> str | None:
    def order(each: ClassFile) -> tuple[int, int, bool]:
        simple = each.name.rpartition(".")[2]
        return each.main_rank() or 0, [*preferred, simple].index(simple), "$" in simple

    mains = [each for each in classes_in(folder) if each.main_rank() is not None]
    return min(mains, key=order).name if mains else None
