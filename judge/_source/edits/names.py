"""Proposes one name for another, and things in another order."""

import builtins
import re
import sys
from collections import Counter, defaultdict
from difflib import get_close_matches
from importlib import import_module
from itertools import combinations, pairwise

from judge._source.edits.layout import at_top
from judge._source.edits.parts import SyntaxNode, swapped
from judge._source.edits.program import Offers, ParsedSource
from judge._source.edits.variables import NUMERIC, WHOLE, SourceVariable, callee

_COUNTERPARTS = (
    "min max", "fmin fmax", "min_element max_element", "floor ceil", "floor round", "ceil round",
    "lower_bound upper_bound", "bisect_left bisect_right", "front back", "first second",
    "push_back push_front", "pop_back pop_front", "append appendleft", "pop popleft", "any all",
    "addFirst addLast", "pollFirst pollLast", "peekFirst peekLast", "peek poll", "abs fabs",
    "abs llabs", "tolower toupper", "lower upper", "toLowerCase toUpperCase", "find rfind",
    "indexOf lastIndexOf", "INT_MAX INT_MIN", "INT_MAX LLONG_MAX", "MAX_VALUE MIN_VALUE",
    "greater less", "sin cos", "next nextLine", "int float", "keys values", "x y", "r c",
    "int str", "set multiset", "permutations combinations", "title capitalize", "strip rstrip",
)  # fmt: skip
_USUAL_MODULES = ("collections", "heapq", "itertools", "math", "bisect", "functools")
_OF_DEQUES = ("popleft", "appendleft", "push_front", "pop_front")
_PLACES = {"bound": 2, "start": 2, "output": 1.3, "": 0.4}
_UNORDERED = ("min", "max", "swap", "range")  # calls that gain nothing from another order
_MOST_SITES = 600


def _likeness(program: ParsedSource, site: SyntaxNode, old: str, new: SourceVariable) -> float:
    """Says how well a variable's type suits the place of a value of some type. 0 is not at all."""
    if new.is_constant and program.is_target(site):
        return 0
    if old == new.type:
        return 1
    if program.is_python and "?" in (old, new.type):
        return 0.7 if old in NUMERIC and new.type in NUMERIC else 0.1
    if old not in WHOLE or new.type not in WHOLE:
        return 0
    if not program.dialect.is_java:  # C++'s min and max want two of one type
        return 0 if program.grammar == "cpp" and site.parent.kind == "arguments" else 0.5
    is_widening = new.type == "int" and site.role != "left" and site.parent.kind != "arguments"
    return 0.5 if is_widening or program.place_of(site) in ("compared", "bound", "output") else 0


def _surroundings(site: SyntaxNode) -> tuple[str, str, str]:
    """Describes how a name is used, in a way that is the same for like uses."""
    outer = site.parent
    if outer.kind == "index":
        return "index", site.role, "" if site is outer.children[0] else outer.children[0].text
    return outer.kind, site.role, outer.sign[:1] + outer.parent.kind


def _uses(program: ParsedSource) -> list[tuple[SyntaxNode, SourceVariable]]:
    """Lists the uses of variables, each with its variable."""
    uses = [(site, variable) for variable, sites in program.uses.items() for site in sites]
    return sorted(uses, key=lambda use: use[0].start)[:_MOST_SITES]


def other_variable(program: ParsedSource) -> Offers:
    """Puts one variable in the place of another.

    A variable that is used so elsewhere is likelier, as `m` is in `j < n` if a loop has `j < m`.
    """
    uses = _uses(program)
    habits = Counter((variable, _surroundings(site)) for site, variable in uses)
    for site, old in uses:
        how = _surroundings(site)
        weights = {}
        for new, closeness in program.candidates(site):
            weight = _likeness(program, site, old.type, new) * closeness
            if new is old or not weight:
                continue
            weight *= 2.5 if habits[new, how] else 1
            weight *= 1.5 if new.declaration is old.declaration else 1
            weight *= 2 if len(new.name) == len(old.name) else 1
            is_akin = new.name[:-1] == old.name[:-1] or new.name[1:] == old.name[1:]
            weight *= 2 if is_akin and len(old.name) > 1 else 1
            weight *= 1 if (new in program.counters) == (old in program.counters) else 0.5
            weights[new.name] = weight
        context = _PLACES.get(program.place_of(site), 1) * (1.5 if habits[old, how] == 1 else 0.7)
        if old in program.counters and site.parent.parent.kind == "for" and site.role != "right":
            context *= 0.15
        total = 3 + sum(weights.values())
        for name, weight in weights.items():
            yield context * weight / total, site.becomes(name)


def undefined_name(program: ParsedSource) -> Offers:
    """Imports a name that Python does not know, or puts a known one in each of its places."""
    name = program.hints.undefined_name
    sites = [part for part in program.all("name") if part.text == name and part.role != "attribute"]
    if not sites:
        return
    if name in sys.stdlib_module_names:
        yield 30, at_top(program, f"import {name}")
    for module in _USUAL_MODULES:
        if hasattr(import_module(module), name):
            yield 30, at_top(program, f"from {module} import {name}")
    known = {part.text for part in program.all("name")} | set(dir(builtins))
    others = {variable.name: closeness for variable, closeness in program.candidates(sites[0])}
    others |= dict.fromkeys(get_close_matches(name, sorted(known - {name})), 5)
    for other, weight in others.items():
        yield weight, *(site.becomes(other) for site in sites)


def variable_for_number(program: ParsedSource) -> Offers:
    """Puts a variable in the place of a number, or 0 or 1 in the place of a value."""
    for part, place in program.values[:_MOST_SITES]:
        context = {"bound": 4, "start": 2, "size": 0, "element": 0.1, "operand": 0.5}.get(place, 1)
        is_exit_code = place == "returned" and program.is_in_main(part)
        if part.kind == "number" and context and not is_exit_code:
            context *= 1 if len(part.text) == 1 and part.text < "3" else 2.5
            for name, weight in program.integers(part)[:8]:
                yield context * weight, part.becomes(name)
        elif part.kind != "parens" and part.role != "left" and place not in ("operand", "size"):
            for digit in "01":
                yield (0.5 if place == "start" else 0.06), part.becomes(digit)


def other_expression(program: ParsedSource) -> Offers:
    """Puts an element in the place of its index, or the reverse.

    Where a program has `a[i]`, `sum += i` becomes `sum += a[i]`.
    """
    elements = program.all("index")[:_MOST_SITES]
    arrays: dict[str, dict[str, SyntaxNode]] = defaultdict(dict)
    for part in elements:
        array, index = part.children[0], part.children[-1]
        if program.type_of(index) in WHOLE and program.type_of(part) in WHOLE:
            arrays[index.text][array.text] = part
            if program.place_of(part):
                yield 0.3, part.becomes(index.operand("*"))
    for part, place in program.values:
        if part.kind == "name" and place not in ("bound", "size"):
            for array_name, element in [*arrays.get(part.text, {}).items()][:3]:
                is_new = part.parent.children[0].text != array_name
                if is_new and program.can_move(element, part):
                    yield 0.3, part.becomes(element.text)


def counterpart(program: ParsedSource) -> Offers:
    """Puts a function or a field in the place of its counterpart, as `min` for `max`."""
    partners = defaultdict(list)
    for one, other in map(str.split, _COUNTERPARTS):
        partners[one].append(other)
        partners[other].append(one)
    words = {part.text for part in program.all("name", "field_identifier")}
    for part in program.all("name", "field_identifier", "type_identifier"):
        is_field = part.role in ("field", "attribute")
        if part.role == "declarator" or part.parent.kind == "define":
            continue
        for other in partners.get(part.text, ()):
            is_own = len(other) == 1 or (program.grammar == "c" and other in ("min", "max"))
            if (is_own and other not in words) or (len(other) == 1 and not is_field):
                continue
            if other in _OF_DEQUES and not re.search(rb"\b(?:deque|list)\b", part.data):
                continue
            is_variable = not is_field and program.variables.named(part)
            if not is_variable and not program.is_reading(part.parent):
                yield (2 if other in ("min", "max") else 0.7), part.becomes(other)


def exchanged(program: ParsedSource) -> Offers:
    """Exchanges two arguments, indexes, elements or branches."""
    for group in program.all("arguments", "list", "pattern_list"):
        items = group.children
        if group.kind == "arguments" and callee(group.parent).text in _UNORDERED:
            continue
        for one, other in combinations(items, 2) if len(items) < 6 else pairwise(items[:40]):
            types = {program.type_of(one), program.type_of(other)}
            is_alike = len(types) == 1 or types <= {*WHOLE}
            is_format = one is items[0] and one.kind == "string" and "%" in one.text
            if is_alike and not is_format and "keyword_argument" not in (one.kind, other.kind):
                yield (1 if group.kind == "arguments" else 0.4), *swapped(one, other)
    for part in program.all("index"):
        if (inner := part.children[0]).kind == "index":
            yield 0.7, *swapped(inner.children[-1], part.children[-1])
    for part in program.all("ternary"):
        if len(part.children) == 3:
            yield 2, *swapped(part.children[0 if program.is_python else 1], part.children[2])
    for part, left, right in program.operations(">>", "<<"):
        earlier = left.children[-1] if left.sign == part.sign else left
        if earlier is not left and earlier.kind == "string" and left.children[0].sign == "<<":
            earlier = left.children[0].children[-1]
        if earlier is not left and program.type_of(earlier) == program.type_of(right):
            yield 1, *swapped(earlier, right)


def other_field(program: ParsedSource) -> Offers:
    """Puts one field of a class or a struct in the place of another."""
    fields = [variable for variable in program.variables.all if variable.scope.kind == "class"][:40]
    for member in program.all("member")[:_MOST_SITES]:
        name = member.children[-1]
        for old in [field for field in fields if field.name == name.text][:1]:
            for new in fields:
                if new.scope is old.scope and new.type == old.type and not new.is_constant:
                    yield 1, name.becomes(new.name)


def variable_for_expression(program: ParsedSource) -> Offers:
    """Puts a variable in the place of a whole calculation or an element."""
    for part, place in program.values[:_MOST_SITES]:
        is_whole = place not in ("operand", "size") and not program.is_reading(part)
        if is_whole and part.kind in ("binary", "index", "call"):
            for name, weight in program.integers(part)[:4]:
                yield weight * _PLACES.get(place, 1), part.becomes(name)
