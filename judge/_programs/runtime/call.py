"""Calls a Python submission's function. See ../calls/drivers.py. It runs on any Python 3."""

import json
import sys
from time import process_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ListNode:
    """A node of a linked list, as LeetCode defines it."""

    def __init__(self, val: "Any" = 0, next: "Any" = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    """A node of a binary tree, as LeetCode defines it."""

    def __init__(self, val: "Any" = 0, left: "Any" = None, right: "Any" = None) -> None:
        self.val, self.left, self.right = val, left, right


def as_nodes(values: "Any", kind: str, make: "Any") -> "Any":
    """Builds a linked list or a tree from its array, or a list of them from a list of arrays."""
    if values and isinstance(values[0], list):
        return [as_nodes(each, kind, make) for each in values]
    nodes = [None if value is None else make(value) for value in values]
    children = iter(nodes[1:])
    for node in filter(None, nodes):
        if kind == "ListNode":
            node.next = next(children, None)
        else:
            node.left, node.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def as_plain(value: "Any") -> "Any":
    """Gives the list or number that JSON can write for a value of any other type."""
    if not hasattr(value, "val"):
        return value.tolist() if hasattr(value, "tolist") else list(value)
    nodes, seen = [value], set()
    for node in nodes:
        if node is None:
            continue
        if hasattr(node, "left"):
            nodes += [node.left, node.right]
        else:
            nodes.append(node.next)
        seen.add(id(node))
        if len(nodes) > 100 * len(seen) + 100_000:
            sys.exit("The nodes that it returned form a cycle.")
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def call(names: "dict[str, Any]", plan: "dict[str, Any]", lines: "list[bytes]") -> None:
    """Calls the function among a module's names, and prints its result."""
    start = process_time()
    arguments = [json.loads(line) for line in lines if line.strip()]
    for place, kind in enumerate(plan["nodes"]):
        if kind:
            arguments[place] = as_nodes(arguments[place], kind, names.get(kind, globals()[kind]))
    own_seconds = process_time() - start
    if plan["owner"]:
        result = getattr(names[plan["owner"]](), plan["name"])(*arguments)
    else:
        result = names[plan["name"]](*arguments)
    start = process_time()
    if plan["in_place"] == "always" or (plan["in_place"] != "never" and result is None):
        result = arguments[0]
    text = json.dumps(result, default=as_plain, ensure_ascii=False, separators=(",", ":"))
    if result is None:
        text = "[]" if plan["in_place"] == "always" else plan["nothing"]
    own_seconds += process_time() - start
    print(f"\x1ereturned {own_seconds * 1000:.3f} {text}", file=sys.__stdout__, flush=True)
