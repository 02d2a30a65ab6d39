"""A return goes before a function's last call of itself, and never into a loop."""

import pytest

from judge._programs.adapt.missing_returns import with_returns

WARNING = "a.cpp:5:1: warning: control reaches end of non-void function [-Wreturn-type]"


@pytest.mark.parametrize(
    "ending",  # @ marks where a return is due
    [
        'puts("끝 }"); @f(x - 1);',
        "if (x > 1) { @f(1); } else if (x) @a[x] = f(2); else g();",
        "rep(i, 2) g(i); @f(x - 1);",
        "f(x - 1) + 1;",
        "while (x--) f(x);",
        "rep(i, 2) f(x - 1);",
        "rep(i, x) { f(x - 1); }",
        "if (x) rep(i, 2) f(x - 1);",
    ],
)
def test_only_a_last_call_is_returned(ending):
    text = "#define rep(i, n) for (int i = 0; i < n; i++)\nint f(int x) {\nif (!x) return 0;\n"
    mended = text + ending.replace("@", "return ") + "\nreturn {};}"
    assert with_returns(text + ending.replace("@", "") + "\n}", WARNING) == (mended, [5])


def test_a_lambda_gets_its_own_return():
    text = "int main() {\nauto f = [](int x) -> int {\nif (x) return 1;\n\n};\n}"
    assert with_returns(text, WARNING) == (text.replace("\n};", "\nreturn {};};"), [5])
