"""Tells Python 2 from Python 3, which share a file ending."""

import ast
import re
import sys
import warnings

_SHEBANG = re.compile(rb"#!.*(?:python|pypy)([23])")
# How Python 3's compiler words its refusal of Python 2. Any other error is a broken program.
_OLD_SYNTAX = (
    "Missing parentheses in call to",
    "multiple exception types must be parenthesized",
    "except expressions without parentheses",
    "leading zeros in decimal integer literals",
    "Function parameters cannot be parenthesized",
    "Lambda expression parameters cannot be parenthesized",
)
# From 3.14 on, `except ValueError, e` is Python 3 too, and means something else.
_LAST_TO_REFUSE_IT = min((3, 13), sys.version_info[:2])
_OLD_FUNCTIONS = {"raw_input", "xrange"}


def _checks_version(node: ast.AST) -> bool:
    """Tells whether a node is one with which code that suits both versions finds out which runs."""
    if isinstance(node, ast.Name):
        return node.id == "NameError"
    return isinstance(node, ast.Attribute) and node.attr in ("version", "version_info")


def _needs_old_functions(tree: ast.AST) -> bool:
    """Tells whether the code calls a function of Python 2 with no provision for its absence."""
    called, provided = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            called.add(node.func.id)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            provided.add(node.id)
        elif isinstance(node, ast.FunctionDef):
            provided.add(node.name)
        elif isinstance(node, ast.alias):
            provided.add(node.asname or node.name)
        elif _checks_version(node):
            return False
    return bool((called & _OLD_FUNCTIONS) - provided)


def is_python_2(source: bytes) -> bool:
    """Goes by the shebang, or else by what Python 3's compiler makes of the source."""
    if shebang := _SHEBANG.match(source):
        return shebang[1] == b"2"
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, feature_version=_LAST_TO_REFUSE_IT)
    except SyntaxError as error:
        return error.msg.startswith(_OLD_SYNTAX)
    except (ValueError, RecursionError, MemoryError):
        return False
    return _needs_old_functions(tree)
