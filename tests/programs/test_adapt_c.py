import json

import pytest

from judge._programs.adapt.preprocessor import compiled_code
from saved_programs import SCAN, check, check_strict, cpp, judged, light_cpp

READS = "reads the file"


def c(body='scanf("%d %d", &n, &m);', top="", main="int main(void)"):
    return f"""#include <stdio.h>
{top}
{main} {{
    int n = 0, m = 0;
    {body}
    printf("%d\\n", n == 3 && m == 5);
}}
"""


FILES = {
    "freopen.c": (c('freopen("../in/a.txt", "r", stdin); scanf("%d %d", &n, &m);'), "../in/a.txt"),
    "fopen.c": (
        c(r'FILE *f = fopen("C:\\Users\\me\\in.txt", "r+"); fscanf(f, "%d %d", &n, &m);'),
        r"C:\Users\me\in.txt",
    ),
    "device.c": (c('fscanf(fopen("/dev/stdin", "r"), "%d %d", &n, &m);'),),
    "descriptor.c": (
        c(
            'dup2(open("in.txt", O_RDONLY), 0); scanf("%d %d", &n, &m);',
            "#include <fcntl.h>\n#include <unistd.h>",
        ),
        READS,
    ),
    "temporary.c": (
        c(
            'FILE *a = tmpfile(), *b = tmpfile(); fputc(getchar(), a); fputs("5", b);'
            'rewind(a), rewind(b); fscanf(a, "%d", &n); fscanf(b, "%d", &m);'
        ),
    ),
    "guarded.c": (
        c(
            '\n#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif\n'
            'scanf("%d %d", &n, &m);'
        ),
    ),
    "streams.cpp": (
        cpp(
            'ifstream cin("입력.txt"); static ofstream out("../out/o.txt");'
            "auto &cout = out; cin >> n >> m;"
        ),
        "입력.txt",
        "taken from the file o.txt",
    ),
}
HABITS = {
    "void.c": (c(main="void main()"), "void main"),
    "tmain.c": (c(top="#include <tchar.h>", main="int _tmain(int c, _TCHAR *v[])"), "_tmain"),
    "bare-return.c": (c('scanf("%d", &n); printf("%d", n - 2); return;'), "return; in main"),
    "cpp-inside.c": (
        "#include <cstdio>\n"
        + c('for (register int i : {1}) scanf("%d %d", &n, &m);', "#include <initializer_list>"),
        "is C++",
    ),
    "references.c": (c("get(n), get(m);", 'void get(int &to) { scanf("%d", &to); }'), "is C++"),
    "secure.c": (
        c(
            'char a[9], b[9], d; FILE *f; fopen_s(&f, "in.txt", "r"); __int64 k;'
            'fscanf_s(f, "%s%c%I64d", a, 9, &d, 1, &k); strcpy_s(b, 9, a);'
            'sprintf_s(a, 9, "%s", b);'
            'n = min(atoi(a), 7), m = max(k, 0); system("pause"); _getch();',
            '#include "stdafx.h"\n#include <Windows.h>\n'
            "int min(int a, int b) { return a < b ? a : b; }",
        ),
        "strcpy_s",
        READS,
    ),
    "secure.cpp": (
        light_cpp(
            'char a[9], b[9]; gets_s(a); strcpy_s(b, a); sprintf_s(a, "%s", b); A().f(&A());'
            'sscanf_s(a, "%d %d", &n, &m); int v[1] = {0}; for each (int i in v) n += i * 1i64;',
            '#include "pch.h"\nstruct A { void A::f(A *) {} };',
        ),
        "sprintf_s",
    ),
    "includes.cpp": (
        light_cpp(f"memset(&n, 0, 4); {SCAN} sort(&n, &n + 1); m %= INT_MAX;"),
        "#include",
    ),
    "names.cpp": (
        light_cpp(
            'vector<int> v(1); scanf("%d %d", &y1, &size); P p(y1);'
            "visit[0] = v.size() * p.size(); n = p.y1 * visit[0], m = size + index;",
            "#include <cmath>\n#include <cstring>\n#include <vector>\n#include <variant>\n"
            "int y1, size, index, visit[2];\n"
            "struct P { int y1; P(int y1) : y1(y1) {} int size() const { return 1; } };",
        ),
        "Renamed index, size, visit, y1",
    ),
    "linker.cpp": (
        cpp(
            "ios::sync_with_stdio(false); cin >> read[0] >> _end[99999];"
            "n = read[0], m = _end[99999];",
            "int _end[100000], read[2];",
        ),
        "Renamed _end, read",
    ),
    "no-return.cpp": (
        light_cpp(
            "get(n), get(m);",
            "\tint get(int &to) { /* 읽기 */ for (int i = 0; i < 1; i++) to = getchar() - 48,"
            " getchar(); } // }",
        ),
        "without returning a value (line 5)",
    ),
    "final-call.cpp": (
        light_cpp(
            f"{SCAN} up[1] = n, up[n] = n; n = root(1), m = halve(0, 9, m); A().skip(2);",
            "int up[9]; int root(int x) { if (up[x] == x) return x; up[x] = root(up[x]); }\n"
            "int halve(int low, int high, int x) {\n  int mid = (low + high) / 2;\n"
            "  if (mid == x) return mid;\n  else if (mid < x) { halve(mid + 1, high, x); }\n"
            "  else halve(low, mid, x);\n}\n"
            "struct A { int skip(int x) const { if (!x) return 0; fflush(stdout); } };",
        ),
        "without returning a value (line 5, 11, 12)",
    ),
    "call-in-a-loop.cpp": (
        light_cpp(
            f"{SCAN} walk(2); n += leaves - 4;",
            "int leaves; int walk(int depth) { if (!depth) return ++leaves;"
            "for (int i = 0; i < 2; i++) if (depth) { walk(depth - 1); } }",
        ),
        "without returning a value",
    ),
    "console.cpp": (
        cpp(
            'SetConsoleOutputCP(CP_UTF8); _chdir("C:/"); if (_access("in", 0)) cin >> n >> m;',
            "#include <windows.h>\nvoid gotoxy(SHORT x, SHORT y) { COORD at = {x, y};"
            "SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), at); }",
        ),
        "SetConsoleOutputCP",
    ),
    "macro.cpp": (
        light_cpp(f"{SCAN} n %= LINE_MAX;", "#include <climits>\n\tconst int LINE_MAX = 4;"),
        "Renamed LINE_MAX",
    ),
    "macro.c": (c(top="#include <limits.h>\nint PATH_MAX, INT_MIN;"), "Renamed INT_MIN, PATH_MAX"),
    "only-mentioned.c": (
        c(top='// void main() "%I64d" std::x\n#ifdef _WIN32\n#define F "%I64d"\n#endif'),
    ),
}


@pytest.mark.slow
def test_files_become_the_case(tmp_path, one_case):
    check(tmp_path / "a", FILES, one_case)


@pytest.mark.slow
def test_visual_studios_habits(tmp_path, one_case):
    check(tmp_path / "a", HABITS, one_case)


def test_strict_adapts_nothing(tmp_path, one_case):
    verdicts = dict.fromkeys(("cpp-inside.c", "secure.c", "includes.cpp", "names.cpp"), "CE")
    verdicts |= {"void.c": "RE", "fopen.c": "RE", "guarded.c": "AC", "device.c": "AC"}
    check_strict(tmp_path / "a", FILES | HABITS, verdicts, one_case)


def test_a_real_mistake_is_the_one_shown(tmp_path, one_case):
    source = c(
        'scanf_s("%d", &y1); m = y1 + misspelt;',
        '#include "pch.h"\n#include <math.h>\nint y1;',
        "void main()",
    )
    sources = {"내 풀이.c": source, "cast.cpp": c("int *p = n;")}
    results = judged(tmp_path / "a", sources, one_case)
    assert [result["verdict"] for result in results.values()] == ["CE", "CE"]
    shown = json.dumps(results["내 풀이.c"], ensure_ascii=False)
    assert "내 풀이.c:7:" in shown and "misspelt" in shown
    assert shown.count("error:") == 1 and "banrye" not in shown


@pytest.mark.parametrize(
    ("lines", "compiled"),
    [
        ("#ifdef LOCAL|X|#endif", False),
        ("#define LOCAL|#ifdef LOCAL|X|#endif", True),
        ("#define LOCAL|#undef LOCAL|#ifdef LOCAL|X|#endif", False),
        ("#ifndef BOJ|X|#endif", False),
        ("#ifndef BOJ|#else|X|#endif", True),
        ("#if 0|#if 1|#else|#endif|X|#endif", False),
        ("#if 0|#elif 1|#else|X|#endif", False),
        ("#define D 0|#if D|X|#endif", False),
        ("#define D 2|#if (D > 1) && !defined(_MSC_VER) // why|X|#endif", True),
        ("#if defined _WIN32 && __cplusplus >= 201103L|X|#endif", False),
        ("#define UNUSED a; \\|X", False),
        ("#define USED X|USED", True),
        ("// goes on \\|X", False),
        ("#endif|#else|X", True),
    ],
)
def test_what_the_compiler_sees(lines, compiled):
    text = lines.replace("|", "\n")
    code = compiled_code(text, ["-DBOJ"], is_cpp=True)
    assert len(code) == len(text) and ("X" in code) == compiled
