"""Finds the function that a site would call in a source, and reads its signature."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module

from tree_sitter import Language as Grammar
from tree_sitter import Node, Parser

from judge._model.problem import Calls

BARE_NAME, CLASS_NAME = "solution", "Solution"
_CLASSES = ("class_definition", "class_declaration", "class_specifier", "struct_specifier")
_JS_FUNCTIONS = ("function_expression", "function", "arrow_function")


@dataclass(frozen=True)
class Signature:
    """A function's name and types, as they are written. A type that is not declared is ""."""

    name: str
    owner: str  # its class, or ""
    parameters: tuple[str, ...]
    types: tuple[str, ...]
    result: str
    optional: int = 0  # how many of its parameters may be left out
    is_private: bool = False
    text: str = ""  # of the whole definition


def _text(node: Node | None, field: str = "") -> str:
    """Gives the text of a node, or of one of its fields."""
    if node and field:
        node = node.child_by_field_name(field)
    return (node.text or b"").decode(errors="replace") if node else ""


def _parameters(node: Node) -> list[Node]:
    """Lists the nodes of a function's parameters."""
    if only := node.child_by_field_name("parameter"):  # as in `x => x + 1`
        return [only]
    listed = node.child_by_field_name("parameters")
    children = listed.named_children if listed else []
    return [each for each in children if "comment" not in each.type]


def _python(node: Node, owner: str) -> Signature | None:
    """Reads a `def`. Without annotations, LeetCode gives its types in the docstring."""
    if node.type != "function_definition":
        return None
    text = _text(node)
    parameters = [each for each in _parameters(node) if _text(each) not in ("self", "cls")]
    names = [re.split(r"[\s:=]", _text(each))[0] for each in parameters]
    documented = dict(re.findall(r":r?type ?(\w*): *(\S+)", text))
    types = [
        _text(each, "type") or documented.get(name, "")
        for name, each in zip(names, parameters, strict=True)
    ]
    result = _text(node, "return_type") or documented.get("", "")
    optional = sum("default" in each.type or "splat" in each.type for each in parameters)
    name = _text(node, "name")
    return Signature(
        name, owner, tuple(names), tuple(types), result, optional, name[0] == "_", text
    )


def _java(node: Node, owner: str) -> Signature | None:
    """Reads a method."""
    if node.type != "method_declaration":
        return None
    names = tuple(_text(each, "name") for each in _parameters(node))
    types = tuple(_text(each, "type") for each in _parameters(node))
    is_private = "public" not in _text(node.children[0]).split()
    name, result = _text(node, "name"), _text(node, "type")
    return Signature(name, owner, names, types, result, 0, is_private, _text(node))


def _is_private_member(node: Node) -> bool:
    """Says whether a C++ function comes after `private:`, or before any `public:` of a class."""
    earlier = node.prev_named_sibling
    while earlier and earlier.type != "access_specifier":
        earlier = earlier.prev_named_sibling
    if earlier:
        return _text(earlier) != "public"
    return bool(node.parent and node.parent.parent and node.parent.parent.type == "class_specifier")


def _cpp(node: Node, owner: str) -> Signature | None:
    """Reads a function's definition. Its declarator may lie inside a pointer's or a reference's."""
    declarator = node.child_by_field_name("declarator")
    if node.type != "function_definition" or not node.child_by_field_name("type"):
        return None
    while declarator and declarator.type != "function_declarator":
        declarator = declarator.named_children[-1] if declarator.named_children else None
    if not declarator:
        return None
    parameters = _parameters(declarator)
    names = tuple(_text(each, "declarator").lstrip("&* ") for each in parameters)
    types = tuple(_text(each, "type") for each in parameters)
    optional = sum(each.type.startswith("optional") for each in parameters)
    name, result = _text(declarator, "declarator"), _text(node, "type")
    is_private = _is_private_member(node)
    return Signature(name, owner, names, types, result, optional, is_private, _text(node))


def _javascript(node: Node, owner: str) -> Signature | None:
    """Reads a function, or a variable that is set to one. Its types are in the comment above."""
    named = function = node
    if node.type in ("lexical_declaration", "variable_declaration"):
        named = node.named_children[0]
        function = named.child_by_field_name("value") or named
    if function.type not in ("function_declaration", "method_definition", *_JS_FUNCTIONS):
        return None
    above = node.prev_named_sibling
    comment = _text(above) if above and above.type == "comment" else ""
    documented = {name: kind for kind, name in re.findall(r"@param\s*\{(.*?)\}\s*(\w+)", comment)}
    result = re.search(r"@returns?\s*\{(.*?)\}", comment)
    names = tuple(re.split(r"[\s=]", _text(each))[0] for each in _parameters(function))
    types = tuple(documented.get(name, "") for name in names)
    return Signature(
        _text(named, "name"), owner, names, types, result[1] if result else "", text=_text(node)
    )


_Reader = Callable[[Node, str], Signature | None]
READERS: dict[str, _Reader] = {
    "python": _python,
    "java": _java,
    "cpp": _cpp,
    "javascript": _javascript,
}


def _defined(node: Node, owner: str, read: _Reader) -> Iterator[Signature]:
    """Yields the functions at the top of a source and in its outermost classes."""
    for child in node.named_children:
        if signature := read(child, owner):
            yield signature
        elif child.type in _CLASSES:
            if not owner and (body := child.child_by_field_name("body")):
                yield from _defined(body, _text(child, "name"), read)
        elif child.type in ("decorated_definition", "ERROR") or child.type.startswith("preproc_"):
            yield from _defined(child, owner, read)


def signatures_in(data: bytes, grammar: str) -> list[Signature]:
    """Lists the functions of a source, in the order of its text."""
    parser = Parser(Grammar(import_module(f"tree_sitter_{grammar}").language()))
    return list(_defined(parser.parse(data).root_node, "", READERS[grammar]))


def entry_among(defined: list[Signature], grammar: str, calls: Calls) -> Signature | None:
    """Chooses the function to call.

    LeetCode's statements do not name it. It is then the public one of `class Solution` that takes
    the examples' arguments, and that no other calls.
    """
    count = len(calls.parameters)

    def is_candidate(each: Signature) -> bool:
        if each.name == BARE_NAME and grammar == "javascript":  # which may ignore an argument
            return True
        fits = len(each.parameters) - each.optional <= count <= len(each.parameters)
        is_placed = each.owner == CLASS_NAME or (grammar == "javascript" and not each.owner)
        is_named_freely = calls.has_implicit_imports and is_placed and each.name != "main"
        return fits and (each.name == BARE_NAME or is_named_freely)

    def rank(each: Signature) -> tuple[object, ...]:
        use = re.compile(rf"\b{re.escape(each.name)}\s*\(")
        is_helper = any(use.search(other.text) for other in defined if other.name != each.name)
        shared_names = len(set(each.parameters) & set(calls.parameters))
        return each.name == BARE_NAME, not each.is_private, not is_helper, shared_names

    return max(filter(is_candidate, defined), key=rank, default=None)
