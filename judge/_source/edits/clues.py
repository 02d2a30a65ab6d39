"""Reads what a failure and its problem suggest about the fault."""

import re
from collections import Counter
from functools import cached_property
from typing import Literal

from judge._source.edit import Hints

_LONGEST = 20_000  # characters that are read of any one text
_INTEGER = re.compile(r"-?\d{1,30}")
_REAL = re.compile(r"-?\d+\.(\d+)")
_LARGEST_INT = 2**31 - 1

Symptom = Literal[
    "RE", "TLE", "spelling", "extra output", "missing output", "order", "later case",
    "off by one", "overflow", "large input", "real",
]  # fmt: skip


class Clues:
    """The words, numbers and symptoms in some hints."""

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self._pairs = [(want[:_LONGEST], got[:_LONGEST]) for _, want, got in hints.failures[:8]]
        self._answers = [want for want, _ in self._pairs] + [*hints.answers[:50]]
        self._problem = "\n".join(text[:_LONGEST] for text in hints.texts)

    @cached_property
    def differences(self) -> list[tuple[str, str]]:
        """Lists the first expected and printed words that differ, for each failure."""
        found = []
        for want, got in self._pairs:
            words = zip([*want.split(), ""], [*got.split(), ""], strict=False)
            found += [pair for pair in words if pair[0] != pair[1]][:1]
        return found

    @cached_property
    def phrases(self) -> list[str]:
        """Lists the lines and words of the answers that hold letters, commonest first."""
        lines = [line.strip() for answer in self._answers for line in answer.splitlines()[:20]]
        found = Counter(line for line in lines if len(line) < 60)
        found.update(word for line in lines if " " in line for word in line.split()[:8])
        found.update(self.quoted)
        return [text for text, _ in found.most_common() if re.search(r"[^\d\s.-]", text)][:40]

    @cached_property
    def quoted(self) -> list[str]:
        """Lists the plain strings in the problem's texts."""
        return re.findall(r'"([^"\\%\n]{1,40})(?:\\n)?"', self._problem)[:40]

    @cached_property
    def stock_answers(self) -> list[str]:
        """Lists the answers, such as `NO` or `-1`, that stand for a whole class of inputs."""
        counts = Counter(answer.strip() for answer in self._answers)
        return [
            text
            for text, count in counts.most_common(12)
            if text in ("0", "-1")
            or (re.fullmatch(r"[A-Za-z][A-Za-z !.]+", text) and (count > 1 or text in self.quoted))
            or text.lower() in ("yes", "no", "impossible")
        ][:4]

    @cached_property
    def numbers(self) -> list[int]:
        """Lists the numbers in the problem's texts, commonest first."""
        text = re.sub(r"(?<=\d)[,'_](?=\d{3})", "", self._problem)
        text = re.sub(
            r"\b(?:1e|10\^|10 ?\*\* ?)(\d|1[0-8])\b", lambda m: str(10 ** int(m[1])), text
        )
        found = Counter(int(digits) for digits in re.findall(r"\b\d{1,18}\b", text))
        return [number for number, _ in found.most_common(20) if number > 2]

    @cached_property
    def comparisons(self) -> list[tuple[str, str, str]]:
        """Lists the plain comparisons in the reference, such as `n % 2 == 0`, each in its parts."""
        side = r"\w+(?: ?[-+*%] ?\w+)?"
        pattern = (
            rf"(?<=[(;& |]) ?({side}) ?(<=|>=|==|!=|<|>) ?({side})(?= ?(?:[);:]|&&|\|\||and|or))"
        )
        return list(dict.fromkeys(re.findall(pattern, "".join(self._hints.texts[:1])[:_LONGEST])))[
            :30
        ]

    @cached_property
    def moduli(self) -> list[int]:
        """Lists the large numbers that the problem's texts divide by, or that look like primes."""
        divisors = set(map(int, re.findall(r"%=? ?(\d{4,18})\b", self._problem)))
        return [n for n in self.numbers if n in divisors or (n > 1000 and n % 10 in (3, 7, 9))]

    @cached_property
    def decimals(self) -> int | None:
        """Gives the number of digits that the answers have after the point, if they have any."""
        real = _REAL.search(" ".join(answer[:200] for answer in self._answers))
        return len(real[1]) if real else None

    @cached_property
    def symptoms(self) -> set[Symptom]:
        """Names the verdict, and the ways in which every failing output is wrong."""
        each = [_symptoms(want, got) for want, got in self._pairs]
        found = set.intersection(*each) if each else set()
        verdicts: tuple[Symptom, ...] = ("RE", "TLE")
        found.update(verdict for verdict in verdicts if verdict == self._hints.verdict)
        inputs = [_INTEGER.findall(given[:2000]) for given, _, _ in self._hints.failures[:8]]
        if inputs and all(any(abs(int(n)) > 40_000 for n in numbers) for numbers in inputs):
            found.add("large input")
        return found


def _symptoms(expected: str, printed: str) -> set[Symptom]:
    """Names the ways in which an output differs from its answer."""
    wanted, got = expected.split(), printed.split()
    if "".join(wanted).lower() == "".join(got).lower():
        return {"spelling"}
    if len(got) > len(wanted):
        return {"extra output"}
    if len(got) < len(wanted):
        return {"missing output"}
    want, have = next(pair for pair in zip(wanted, got, strict=True) if pair[0] != pair[1])
    found: set[Symptom] = set()
    if len(wanted) > 1 and sorted(wanted) == sorted(got):
        found.add("order")
    if (
        expected.count("\n") > 1
        and expected.split("\n", 1)[0].split() == printed.split("\n", 1)[0].split()
    ):
        found.add("later case")
    if _INTEGER.fullmatch(want) and _INTEGER.fullmatch(have):
        if abs(int(want) - int(have)) == 1:
            found.add("off by one")
        elif abs(int(want)) > _LARGEST_INT or int(have) < -10_000 < int(want):
            found.add("overflow")
    elif _REAL.fullmatch(want) or _REAL.fullmatch(have):
        found.add("real")
    return found
