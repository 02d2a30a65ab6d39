"""Tests that the table of edits offers the right source for a wrong one."""

import ast
import re
from itertools import pairwise

import pytest

from judge._source.edit import Hints, applied
from judge._source.edits import table
from judge._source.edits.table import KINDS, MOST_EDITS, SYMPTOMS, edits_for
from judge._source.syntax import Syntax

C = """#include <stdio.h>
#include <string.h>
int main() {
    int n, m, a[100], g[9][9];
    scanf("%d %d", &n, &m);
    BODY
    return 0;
}
"""
FRAMES = {
    "c": C,
    "cpp": "#include <bits/stdc++.h>\nusing namespace std;\n" + C,
    "java": """class Main {
  public static void main(String[] args) {
    int n = in.nextInt(), m = in.nextInt();
    int[] a = new int[100];
    int[][] g = new int[9][9];
    BODY
  }
}
""",
    "python": "def main():\n    n, m = map(int, input().split())\n    a = [0] * 100\n    BODY\n",
}
HINTS = Hints(answers=("Impossible\n", "NO\n"), texts=("1 <= n <= 5,000",))

# In each row «wrong|right» marks what differs.
BRACED = [
    ("comparison", "if (n «<|<=» m) n = 2;"),
    ("comparison", "if (n «<|<=» m && m «<|<=» 9) n = 2;"),
    ("equality", "if (n «=|==» m) n = 2;"),
    ("logic", "if (n < m «&&|||» m < 9) n = 2;"),
    ("negation", "n = «-|»m;"),
    ("arithmetic", "n = n «+|-» m;"),
    ("assignment", "n «=|+=» m;"),
    ("parentheses", "n = «|(»n + m«|)» / 2;"),
    ("operand order", "n = «n / m|m / n»;"),
    ("number", "n = «7|8»;"),
    ("magnitude", "n = «9999|1000000000»;"),
    ("known number", "if (n > «3000|5000») n = 2;"),
    ("off by one", "n = a[m«| - 1»];"),
    ("off by one", "n = «m|(m + 1)» / 2;"),
    ("needless one", "n = a[m« + 1|»];"),
    ("loop range", "for (int i = «0|1»; i «<|<=» n; i++) m += i;"),
    ("wording", 'puts("«Imposible|Impossible»");'),
    ("spacing", 'printf("%d«| »", n);'),
    ("format", 'printf("%.«2|10»f", 1.5);'),
    ("character", "n = '«a|A»';"),
    ("variable", "a[«n|m»] = 3;"),
    ("variable for number", "for (int i = 0; i < «5|n»; i++) m += i;"),
    ("variable for expression", "m = «a[3]|n»;"),
    ("element", "a[m] = 2; n = «m|a[m]»;"),
    ("exchange", "n = g[«n][m|m][n»];"),
    ("dropped operand", "n = n« * m|»;"),
    ("added operand", "a[0] = n«| + m»;"),
    ("modulus", "n = n % 1007; m = «m + n|(m + n) % 1007»;"),
    ("dropped condition", "if (n < m« && m < 9|») n = 2;"),
    ("added condition", "if (n % 5 == 0«| && n != 0») n = 2;"),
    ("added condition", "if (n < m«| && a[n] == 0») a[n] = 1;"),
    ("added guard", "«|if (m > 0) »n /= m;"),
    ("jump", "while (n > 0) { n--; if (n < m) «break|continue»; m++; }"),
    ("added jump", "while (n > 0) { if (n < m) «m++;|{ m++; break; }» n--; }"),
    ("branching", "if (n < m) n++; «|else »if (n > 3) m++;"),
    ("branching", "«if|while» (n < m) n++;"),
    ("dropped guard", "«if (n < m) |»n++;"),
    ("dropped statement", "n++;«\n    m++;|»"),
    ("statement order", "«n++;\n    m = n;|m = n;\n    n++;»"),
    ("statement's block", "if (n < m)«| {»\n      n++;\n      m++;«|\n    }»"),
    ("copied statement", "m *= 3; if (n < m) { n++; «|m *= 3; »}"),
    ("added step", "while (n > 0) { m *= 2; «|n--; »}"),
    ("mark", "if (a[n] == 0) { «|a[n] = 1; »m++; }"),
    ("reset", "int s = 5; while (n-- > 0) { «|s = 5; »s += m; }"),
]
OTHERS = [
    ("c", "explicit test", "if (n - m«| > 0») n = 2;"),
    ("c", "initialisation", "int s«| = 0»; s += n;"),
    ("c", "exit status", "if (n) return «1|0»;"),
    ("c", "wider variable", '«int|long long» s = 0; s += n; printf("%«|ll»d", s);'),
    ("c", "missing else", 'if (n) printf("YES");«|\n    else printf("NO\\n");»'),
    ("c", "wider product", 'printf("%«|ll»d", «|(long long)»n * m);'),
    ("java", "wider product", "long s = «|(long)»n * m;"),
    ("c", "whole power", 'printf("%lld", «|(long long)»pow(2, n));'),
    ("c", "real numbers", '«float|double» x; scanf("%«|l»f", &x);'),
    ("c", "reset", "while (n--) { «|memset(a, 0, sizeof(a)); »a[m]++; }"),
    ("c", "array size", "char s[«20|200»];"),
    ("java", "array size", "char[] s = new char[«20|200»];"),
    ("c", "field", "struct { int low, high; } s; n = s.«low|high»;"),
    ("cpp", "counterpart", "n = «min|max»(n, m);"),
    ("cpp", "pop", "queue<int> q; n = q.front();«| q.pop();»"),
    ("cpp", "reset", "set<int> s; while (n--) { «|s.clear(); »s.insert(m); }"),
    ("java", "counterpart", "n = Math.«min|max»(n, m);"),
    ("java", "equality", 'String s = ""; if (s« == "a"|.equals("a")») n++;'),
    ("java", "wider variable", "«int|long» s = in.next«Int|Long»(); s += n;"),
    ("cpp", "item check", "stack<int> s; if («|!s.empty() && »s.top() > n) n = m + 1;"),
    ("java", "item check", "if (n > 0 || «q.peek() > n|(!q.isEmpty() && q.peek() > n)») n++;"),
    ("python", "item check", "if «|a and »a[-1] > n: n = 2"),
    ("python", "item check", "if «|len(a) > 1 and »a[0] == a[1]: n = 2"),
    ("python", "conversion", "a.sort(key=lambda x: «x[0]|int(x[0])»)"),
    ("python", "conversion", "b = «input().split()|list(map(int, input().split()))»"),
    ("python", "comparison", "print(0 < n «<|<=» m)"),
    ("python", "logic", "print(n < m «and|or» m < 9)"),
    ("python", "negation", "found = «True|False»"),
    ("python", "arithmetic", "print(n «/|//» m)"),
    ("python", "number", "print(«7|6»)"),
    ("python", "off by one", "for i in range(n«| + 1»): print(i)"),
    ("python", "variable", "print(a[«n|m»])"),
    ("python", "counterpart", "print(«min|max»(n, m))"),
    ("python", "spacing", "print(«|*»a)"),
    ("python", "added condition", "if n > 5«| or m == 0»:\n        n = 2"),
    ("python", "added guard", "«|if m > 0:\n        »n //= m"),
    ("python", "jump", "while n:\n        «break|continue»"),
    ("python", "added jump", "while n:\n        if m:\n            n = 2«|\n            break»"),
    ("python", "branching", "if n:\n        n = 2\n    «|el»if m:\n        n = 3"),
    ("python", "dropped statement", "if n:\n        «n = 2|pass»"),
    ("python", "statement's block", "while n:\n        n -= 1\n    «    |»print(n)"),
    ("python", "reset", "b = []\n    while n:\n        «|b = []\n        »b.append(n)"),
]
ROWS = [(grammar, *row) for grammar in ("c", "cpp", "java") for row in BRACED] + OTHERS


def sources(grammar, body):
    text = FRAMES[grammar].replace("BODY", body)
    return [re.sub(r"«([^|]*)\|([^»]*)»", rf"\{side}", text) for side in (1, 2)]


def mended(text, grammar, hints=HINTS):
    edits = edits_for(Syntax(text, grammar), hints)
    return [applied(text.encode(), edit.changes).decode() for edit in edits]


@pytest.mark.parametrize(("grammar", "kind", "body"), ROWS)
def test_the_right_source_is_offered(monkeypatch, grammar, kind, body):
    monkeypatch.setattr(table, "KINDS", [each for each in KINDS if each.name == kind])
    wrong, right = sources(grammar, body)
    assert right in mended(wrong, grammar)


# These follow a clue: what was expected, what was printed, or the reference.
CLUED = [
    ("c", "shifted number", 'printf("%d", n - «554|543»);', "1998", "1987", ""),
    ("c", "stray characters", 'printf("%d«.|»\\n", n);', "2", "2.", ""),
    ("python", "label", 'for t in range(n):\n        print(«|f"#{t + 1}", »m)', "#1 4", "4", ""),
    ("python", "unprinted result", "«n + m|print(n + m)»", "4", "", ""),
    ("python", "conversion", "print(«|*»a)", "0", "[0]", ""),
    ("python", "conversion", "b = [«|*»input()]", "0", "1", ""),
    ("python", "conversion", "«|input()\n    »b = input()", "0", "1", ""),
    ("c", "corner case", '«|if (n == 1) { printf("0\\n"); return 0; }\n    »n++;', "0", "5", ""),
    (
        "python",
        "corner case",
        'k = read()«|\n    if k == 1: print("0"); return»',
        "0",
        "5",
        "",
    ),
    ("c", "returned call", 'if (n) {\n«return |»puts("a");«|\nreturn 0;»\n}', "a", "a", ""),
    (
        "c",
        "reference's condition",
        "if («n > 3|n % 2 == 0») m++;",
        "1",
        "2",
        "if (n % 2 == 0) f();",
    ),
]


@pytest.mark.parametrize(("grammar", "kind", "body", "expected", "printed", "reference"), CLUED)
def test_a_clue_gives_the_right_source(
    monkeypatch, grammar, kind, body, expected, printed, reference
):
    monkeypatch.setattr(table, "KINDS", [each for each in KINDS if each.name == kind])
    wrong, right = sources(grammar, body)
    hints = Hints(failures=(("1", expected, printed),), texts=(reference,))
    assert right in mended(wrong, grammar, hints)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("arr2", "a2 = [1]\nprint(len(«arr2|a2»), «arr2|a2»[0])\n"),
        ("pirnt", "«pirnt|print»(1)\n"),
        ("sys", "«|import sys\n»print(sys.maxsize)\n"),
        ("deque", "«|from collections import deque\n»print(deque())\n"),
    ],
)
def test_an_undefined_name_is_mended_first(name, text):
    wrong, right = (re.sub(r"«([^|]*)\|([^»]*)»", rf"\{side}", text) for side in (1, 2))
    assert right in mended(wrong, "python", Hints("RE", undefined_name=name))[:2]


def test_a_function_that_returns_nothing_becomes_void():
    wrong = "int one() { return 1; }\nint greet() { one(); }\nint main() { greet(); }\n"
    assert mended(wrong, "cpp", Hints("RE"))[0] == wrong.replace("int greet", "void greet")


def test_every_kind_has_a_row():
    tested = {"undefined name", "missing return", *(row[1] for row in (*ROWS, *CLUED))}
    assert {kind.name for kind in KINDS} == tested


def test_the_shares_are_percentages():
    assert sum(kind.share for kind in KINDS) == pytest.approx(100, abs=1)  # each is rounded


def test_symptoms_favour_only_kinds_of_the_table():
    favoured = {propose for factors in SYMPTOMS.values() for propose in factors}
    assert favoured <= {kind.propose for kind in KINDS}


def test_edits_are_distinct_ordered_and_valid_python():
    body = "\n    ".join(row[2] for row in OTHERS if row[0] == "python")
    text = sources("python", body)[0]
    edits = edits_for(Syntax(text, "python"), HINTS)
    assert len({edit.changes for edit in edits}) == len(edits)
    assert all(one.likelihood >= other.likelihood for one, other in pairwise(edits))
    for edit in edits[::5]:
        source = applied(text.encode(), edit.changes).decode()
        assert source != text
        ast.parse(source)


@pytest.mark.parametrize(
    ("body", "expected", "printed"),
    [
        ('puts("«Yes|YES»");', "YES", "Yes"),
        ('«printf("%d ", m);\n    |»printf("%d", n);', "3", "4 3"),
        ('«int|long long» s = n; printf("%«|ll»d", s * m);', "10000000000", "1410065408"),
    ],
)
def test_what_fits_the_failure_comes_early(body, expected, printed):
    wrong, right = sources("c", body)
    assert right in mended(wrong, "c", Hints(failures=(("3 4", expected, printed),)))[:3]


def test_a_crash_raises_its_line():
    syntax = Syntax(sources("c", "if (n < m) n++;\n\n\n    if (m < n) m++;")[0], "c")
    assert [edits_for(syntax, Hints(crash_line=line))[0].line for line in (6, 9)] == [6, 9]


def test_a_number_from_the_failure_is_never_used():
    text = sources("c", 'if (n < m) n = 3; printf("%d", n);')[0]
    hints = Hints(failures=(("4711 1", "8642", "3"),))
    assert not any("4711" in each or "8642" in each for each in mended(text, "c", hints))


def test_a_part_that_does_not_parse_loses_only_its_own_edits():
    wrong, right = sources("c", "@ ) $;\n    if (n «<|<=» m) n = 2;")
    assert right in mended(wrong, "c")


ODD = [
    "",
    "\0 한글 '",
    "int main() { for (;;); if () else; int; x[] = (); return }",
    "x = " + "(" * 2000 + "1" + ")" * 2000 + ";",
    "x = " + "+".join(["n"] * 2000) + ";",
    "x = " + "9" * 5000 + ";",
    "def f():\n    if x:\n    for in:\n  else",
]


@pytest.mark.parametrize("grammar", FRAMES)
def test_odd_sources_give_well_formed_edits(grammar):
    for text in [*ODD, *(FRAMES[grammar].replace("BODY", odd) for odd in ODD)]:
        edits = edits_for(Syntax(text, grammar), HINTS)
        assert len(edits) <= MOST_EDITS
        for edit in edits:
            assert all(one.end <= other.start for one, other in pairwise(edit.changes))
