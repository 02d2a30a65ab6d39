"""Checks the measured power on programs whose power is known: `python -m benchmarks.growth`.

Each program is a few nested loops over N numbers, or a call of its library that hides one. Run it
beside other work to see a busy machine's figures.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

TOLERANCE = 0.3
DESCRIPTION = "N\nA[N]\nwhere\n    1 <= N <= {}\n    1 <= A <= 10^9\n"
REFERENCE = "print(0)\n"
FRAMES = {
    "c": "#include <stdio.h>\n#include <string.h>\nint n, a[1000001]; volatile long s;\n"
    'int main(void) {{ scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%d", a + i);\n'
    '{}\nputs("0"); }}\n',
    "cpp": "#include <algorithm>\n#include <cstdio>\n#include <vector>\nvolatile long s;\n"
    'int main() {{ int n; scanf("%d", &n); std::vector<int> a(n);\n'
    'for (int& x : a) scanf("%d", &x);\n{}\nputs("0"); }}\n',
    "java": "import java.io.*; import java.util.*;\npublic class Main {{ static volatile long s;\n"
    "public static void main(String[] z) throws IOException {{\n"
    "StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));\n"
    "in.nextToken(); int n = (int) in.nval; int[] a = new int[n];\n"
    "for (int i = 0; i < n; i++) {{ in.nextToken(); a[i] = (int) in.nval; }}\n"
    "{}\nSystem.out.println(0); }} }}\n",
    "py": "n = int(input())\na = list(map(int, input().split()))\ns = 0\n{}\nprint(0)\n",
}
# The bounds of nested loops, with their power and the largest N.
LOOPS = (
    (("n", "20000"), 1, 1_000_000),
    (("n", "root"), 1.5, 1_000_000),
    (("n", "n"), 2, 200_000),
    (("n", "i0"), 2, 200_000),
    (("n", "n", "root"), 2.5, 20_000),
    (("n", "n", "n"), 3, 5000),
    (("n", "n", "n", "n"), 4, 1000),
)
LIBRARY_CALLS = (
    ("py", "for x in a:\n    s += -x in a"),
    ("cpp", "for (int x : a) s += std::count(a.begin(), a.end(), x);"),
)


def nested(language: str, bounds: tuple[str, ...]) -> str:
    """Writes loops within one another, which add up something."""
    if language == "py":
        heads = [f"{'    ' * n}for i{n} in range({bound}):" for n, bound in enumerate(bounds)]
        return "\n".join(["root = 8 * int(n ** 0.5)", *heads, "    " * len(bounds) + "s += a[i0]"])
    heads = [f"for (int i{n} = 0; i{n} < {bound}; i{n}++)" for n, bound in enumerate(bounds)]
    root = "int root = 0; while (root * root < 64 * n) root++;"
    return "\n".join([root, *heads, "s += a[i0];"])


def programs() -> Iterator[tuple[str, str, float, int]]:
    """Yields each program's language and text, with its power and the largest N."""
    for language, frame in FRAMES.items():
        for bounds, power, largest in LOOPS:
            yield language, frame.format(nested(language, bounds)), power, largest
    for language, code in LIBRARY_CALLS:
        yield language, FRAMES[language].format(code), 2, 200_000


def measured(folder: Path, language: str, text: str, largest: int) -> float | None:
    """Has the judge time a program out, and gives the power that it reports."""
    name = f"Main.{language}"
    files = {name: text, "input.txt": DESCRIPTION.format(largest), "right.py": REFERENCE}
    for file, content in files.items():
        (folder / file).write_text(content)
    flags = "--input input.txt --against right.py --family largest --size 100 --count 1 --seed 1"
    judge = [sys.executable, "-m", "judge", "stress", name, "--time-limit", "0.5", "--jobs", "1"]
    done = subprocess.run([*judge, *flags.split(), "--json"], cwd=folder, capture_output=True)
    cost = json.loads(done.stdout)["cost"]
    return cost and cost["exponent"]


def main() -> None:
    """Prints each program's known and measured power, and how many agree."""
    agreed = []
    with tempfile.TemporaryDirectory() as folder:
        for language, text, power, largest in programs():
            found = measured(Path(folder), language, text, largest)
            agreed.append(found is not None and abs(found - power) <= TOLERANCE)
            print(f"{language:5} {power:<4} {found}", flush=True)
    print(f"Within {TOLERANCE}: {sum(agreed)} of {len(agreed)}")


if __name__ == "__main__":
    main()
