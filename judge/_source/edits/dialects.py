"""Holds the differences between the grammars, as data."""

from dataclasses import dataclass

_NODE_TYPES = {
    "name": "identifier",
    "number": "number_literal integer float decimal_integer_literal hex_integer_literal "
    "decimal_floating_point_literal",
    "string": "string_literal string",
    "char": "char_literal character_literal",
    "truth": "true false",
    "binary": "binary_expression binary_operator boolean_operator comparison_operator",
    "unary": "unary_expression unary_operator not_operator",
    "assign": "assignment_expression assignment augmented_assignment",
    "update": "update_expression",
    "ternary": "conditional_expression ternary_expression",
    "parens": "parenthesized_expression condition_clause",
    "index": "subscript_expression array_access subscript",
    "member": "field_expression field_access attribute",
    "call": "call_expression method_invocation call",
    "arguments": "argument_list",
    "list": "initializer_list array_initializer list tuple expression_list",
    "cast": "cast_expression",
    "block": "compound_statement block module constructor_body",
    "statement": "expression_statement",
    "declaration": "declaration local_variable_declaration field_declaration",
    "parameter": "parameter_declaration optional_parameter_declaration formal_parameter",
    "declarator": "init_declarator variable_declarator",
    "if": "if_statement",
    "elif": "elif_clause",
    "while": "while_statement",
    "do": "do_statement",
    "for": "for_statement",
    "each": "for_range_loop enhanced_for_statement",
    "return": "return_statement",
    "break": "break_statement",
    "continue": "continue_statement",
    "function": "function_definition method_declaration constructor_declaration",
    "lambda": "lambda_expression lambda",
    "class": "class_body field_declaration_list",
    "define": "preproc_def",
}
# The one name by which the edits know each construct, whatever its grammar calls it.
KINDS = {node: kind for kind, nodes in _NODE_TYPES.items() for node in nodes.split()}
LOOPS = ("for", "each", "while", "do")
JUMPS = ("return", "break", "continue")
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
CONJUNCTIONS = ("&&", "||", "and", "or")

_LEVELS = (
    "|| or",
    "&& and",
    "|",
    "^",
    "&",
    "== != < <= > >= in is",
    "<< >>",
    "+ -",
    "* / // %",
    "**",
)
# How tightly each operator binds.
BINDING = {sign: level for level, signs in enumerate(_LEVELS, 1) for sign in signs.split()}

# Words that only a statement which reads input, or prints, is likely to hold.
READING = r"scanf|\bcin\b|\bf?gets\b|getchar|getline|\binput\b|\bread\w*\(|\.next\w*\(|stdin"
PRINTING = r"print|\bputs\b|putchar|\bcout\b|\.write\(|\b(?:sb|bw|out)\.append\("


@dataclass(frozen=True)
class Dialect:
    """How a language spells the code that an edit inserts."""

    both: str = "&&"
    either: str = "||"
    negation: str = "!"
    end: str = ";"  # of a statement
    guard: str = "if ({}) "
    chain: str = "else "  # what makes an `if` follow on from the one before
    steps: tuple[str, str] = ("++", "--")
    divide: str = "/"  # of integers
    wide: str = "long long"
    printing: str = 'printf("{}\\n");'  # a line
    truths: tuple[str, str] = ("false", "true")
    is_c: bool = False  # whether it is C or C++, where a variable may have no first value
    is_java: bool = False  # whether numbers are not conditions, and dead code is an error


DIALECTS = {
    "c": Dialect(truths=("0", "1"), is_c=True),
    "cpp": Dialect(is_c=True),
    "java": Dialect(wide="long", printing='System.out.println("{}");', is_java=True),
    "python": Dialect(
        printing='print("{}")',
        both="and",
        either="or",
        negation="not ",
        end="",
        guard="if {}: ",
        chain="el",
        steps=(" += 1", " -= 1"),
        divide="//",
        truths=("False", "True"),
    ),
}
