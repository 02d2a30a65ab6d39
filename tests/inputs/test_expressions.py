"""Properties of expressions: their spans hold their values, and printing keeps their meaning."""

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from judge._inputs.analysis.intervals import span_of
from judge._inputs.language.evaluation import all_values
from judge._inputs.language.meaning import Resolver
from judge._inputs.language.notation import LineParser
from judge._inputs.language.parser import parse
from judge._inputs.language.syntax import call, named, node, printed, term
from judge._model.errors import InputError

VARIABLES = parse("N x y\nA[N]").variables
A = named("A")
LEAVES = [
    *map(named, "NxyA"),
    *map(term, (-3, 0, 1, 2, 7)),
    *(call(function, A) for function in ("sum", "min", "max", "index")),
    call("count", A, 1),
    node("element", A, 0),
]


def operations(parts):
    return st.one_of(
        st.builds(node, st.sampled_from("+-*/%^"), parts, parts),
        st.builds(call, st.sampled_from(["min", "max", "gcd"]), parts, parts),
        st.builds(node, st.just("neg"), parts),
        st.builds(call, st.just("abs"), parts),
    )


NUMBERS = st.recursive(st.sampled_from(LEAVES), operations, max_leaves=5)
COMPARISONS = st.builds(node, st.sampled_from(["<", "<=", "==", "!="]), NUMBERS, NUMBERS)
CONDITIONS = st.builds(node, st.sampled_from(["and", "or"]), COMPARISONS, COMPARISONS)
EXPRESSIONS = NUMBERS | COMPARISONS | CONDITIONS
SMALL = st.integers(-6, 6)


def resolved(raw):
    try:
        return Resolver(VARIABLES, 1).value(raw)
    except InputError:
        reject()


@settings(max_examples=400, deadline=None, derandomize=True)
@given(EXPRESSIONS, SMALL, SMALL, st.lists(SMALL, min_size=1, max_size=3), st.integers(0, 3))
def test_a_span_holds_every_value(raw, x, y, array, slack):
    expr, values = resolved(raw), {"N": len(array), "x": x, "y": y, "A": array}
    box = {
        "N": (len(array), len(array) + slack),
        "x": (x - slack, x),
        "y": (y, y + slack),
        "A": (min(array), max(array)),
    }
    low, high = span_of(expr, box)
    assert all(low <= value <= high for value in all_values(expr, values)), printed(raw)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(EXPRESSIONS)
def test_what_is_printed_is_parsed_to_the_same(raw):
    assert resolved(LineParser(printed(raw), 1).condition()) == resolved(raw), printed(raw)
