"""Turns the sentences of an English statement into facts.

A sentence is understood only if every word of it is used, or is one that adds nothing.
"""

import re
from collections.abc import Iterator, Sequence

from judge._inputs.infer.statement.letters import listed_values
from judge._inputs.infer.statement.parameters import Parameter, Reading, base_of, reference_pattern
from judge._model.problem import Shape

_IDLE_WORDS = """
    a an the all each every both any of in from and or to is are be will it its s that only either
    one has have with consist consists consisting contain contains containing composed made up
    value values element elements integer integers number numbers string strings word words array
    arrays list lists character characters char english latin given input guaranteed order pair
    pairs pairwise point points there i e node nodes tree linked graph following dot generated such
"""
_IDLE = frozenset(_IDLE_WORDS.split())
# Each phrase, with the facts that it states of whatever the sentence is about.
_PHRASES = {
    r"(?:sorted )?(?:in )?(?:a )?strictly (?:increasing|ascending)": ("sorted({})", "distinct({})"),
    r"(?:sorted )?(?:in )?(?:a )?strictly decreasing": ("descending({})", "distinct({})"),
    r"(?:sorted )?in (?:a )?(?:non-?increasing|descending|decreasing)": ("descending({})",),
    r"(?:sorted )?in (?:a )?(?:non-?decreasing|ascending|increasing)|sorted": ("sorted({})",),
    r"unique|distinct|no duplicates?|different": ("distinct({})",),
    r"even length": ("{}.length % 2 == 0",),
    r"odd length": ("{}.length % 2 == 1",),
    r"even": ("{} % 2 == 0",),
    r"odd": ("{} % 2 == 1",),
    r"(?:a multiple of|divisible by) (\w+)": ("{} % {} == 0",),
    r"(?:in|within) the range \[(.+?), ?(.+?)\]": ("{1} <= {0} <= {2}",),
    r"between (\S+) and (\S+?)(?:,? \(?inclusive\)?)?$": ("{1} <= {0} <= {2}",),
    r"(?:does not (?:contain|have)|no|without) (?:any )?leading zero(?:e?s)?": ('{}[0] != "0"',),
    r"exactly one ('.')": ("count({}, {}) == 1",),
    r"at least one ('.'|\d+)": ("count({}, {}) >= 1",),
}
_GRAPHS = {
    r"(?:represents?|forms?|is) a (?:valid )?tree": "tree({})",
    r"graph is connected": "connected({})",
    r"(?:no|not have|at most one) (?:repeated |duplicate |multiple |parallel )?(?:edges?|roads?)"
    r"(?: between (?:any|every|each) (?:two|pair of) \w+)?": "simple({})",
    r"no self[- ](?:loops|edges)": "{0}[i][0] != {0}[i][1]",
    r"(?:directed )?(?:and )?acyclic|DAG": "acyclic({})",
}
_NODE_VALUE = re.compile(r"(?i)\bnode\.val(?:ue)?\b")
_NODE_COUNT = re.compile(r"(?i)the number of (?:the )?nodes (.*?)(?:range \[(.+),(.+)\]|is (\w+))")
_NO_LIMIT = re.compile(r"(?i)^note\b.*\bsame as\b|\b(?:may|might) (?:be|contain|have)\b(?!.*only)")
_INTRODUCES = re.compile(
    r"(?i)^(?:you(?: are|'re) )?(?:also )?given|^there (?:is|are|exists)|^we have"
)
_PROMISES = re.compile(
    r"(?i)guarantee|(?:may|can) assume|generated (?:such|so)|there is (?:only|exactly) one"
)
# Words that narrow what a sentence introduces. One with no facts cannot be built.
_ADJECTIVES = {
    r"strictly (?:increasing|ascending)": ("sorted({})", "distinct({})"),
    r"sorted|non-decreasing|ascending": ("sorted({})", "descending({})"),
    r"distinct|unique|without duplicate": ("distinct({})",),
    r"permutation": ("permutation({})", "permutation({} + 1)"),
    r"even length": ("{}.length % 2 == 0",),
    r"(?<!binary )(?<!search )(?<!the )tree\b": ("tree({})",),
    r"(?<!are )(?<!is )\bconnected(?! by| to| with)": ("connected({})",),
    r"acyclic|DAG": ("acyclic({})",),
    r"valid\b|rotated|(?:complete|perfect|full|special) binary|balanced|palindromic (?:string|num)"
    r"|non-overlapping|traversal|expression|mountain|encoded|anagrams|symmetric": (),
}
_SIZE = r"([a-zA-Z]|\d+) ?[x*\u00d7] ?([a-zA-Z]|\d+)\b"


def _is_idle(text: str) -> bool:
    """Says whether the words that are left of a sentence add nothing."""
    return _IDLE.issuperset(re.findall(r"\w+|[<>=]", text.lower()))


class English:
    """Reads sentences about some parameters."""

    def __init__(self, parameters: Sequence[Parameter]) -> None:
        self._parameters = parameters
        self._by_name = {name: each for each in parameters for name in (*each.columns, each.name)}
        self._reference = re.compile(reference_pattern(parameters))
        self._nodes = [each.name for each in parameters if each.is_nodes]
        self._lists = [each.name for each in parameters if each.has_length]
        self._tables = [each.name for each in parameters if each.depth == 2 and each.kind is int]

    def _subjects(self, text: str) -> list[str]:
        """Lists what a sentence is about. Where it names nothing, there may be just one choice."""
        if named := self._reference.findall(text):
            return list(dict.fromkeys(named))
        if count := re.match(r"[nm]\b", text):
            return [count[0]]
        if re.search(r"\b(?:strings|words)\b", text):
            return [each.name for each in self._parameters if each.kind is str]
        return self._lists if len(self._lists) == 1 else self._nodes

    def _number_of_nodes(self, text: str) -> list[str] | None:
        """Reads how many nodes the lists or trees have."""
        if not (found := _NODE_COUNT.fullmatch(text)):
            return None
        names = [each for each in self._reference.findall(found[1]) if each in self._nodes]
        if found[4]:
            return [f"{name}.length == {found[4]}" for name in names or self._nodes]
        return [f"{found[2]} <= {name}.length <= {found[3]}" for name in names or self._nodes]

    def _graph_facts(self, text: str) -> list[str] | None:
        """Reads a sentence about the graph that the first table's rows are the edges of."""
        facts = []
        for pattern, fact in _GRAPHS.items():
            if self._tables and re.search(pattern, text):
                facts.append(fact.format(self._tables[0]))
                text = re.sub(pattern, " ", text)
        return facts if _is_idle(self._reference.sub(" ", text)) else None

    def _permutation_facts(self, text: str) -> list[str] | None:
        """Reads that a list holds each number from 0 or 1 on."""
        found = re.match(r"(\w+) is a permutation of\D*([01])\b", text)
        return [f"permutation({found[1]}{' + 1' * (found[2] == '0')})"] if found else None

    def _phrase_facts(self, text: str) -> tuple[list[str], str]:
        """Reads the phrases and any listed values of a sentence, and gives the rest of it."""
        start = re.split(r"\b(?:is|are|consists?|contains?|has|have|will)\b", text)[0]
        subjects, facts = self._subjects(start) or self._subjects(text), []
        rest = re.sub(r"^[nm]\b", "", self._reference.sub(" ", start)) + text[len(start) :]
        if "length of" in start:
            subjects, rest = [f"{each}.length" for each in subjects], rest.replace("length of", "")
        for pattern, templates in _PHRASES.items():
            if subjects and (found := re.search(rf"\b(?:{pattern})(?!\w)", rest)):
                facts += [t.format(each, *found.groups()) for each in subjects for t in templates]
                rest = rest.replace(found[0], " ")
        left = rest
        for subject in subjects:
            parameter = self._by_name.get(base_of(subject))
            is_text = bool(parameter and parameter.kind is str)
            fact, others = listed_values(subject, rest, is_text)
            if fact and (is_text or _is_idle(others)):
                facts.append(fact)
                left = others
                if parameter and is_text and not parameter.depth and parameter.fixed_length(0) == 1:
                    facts.append(f"{parameter.name}.length == 1")
        return facts, left

    def constraint(self, sentence: str) -> Iterator[Reading]:
        """Reads one sentence of the constraints."""
        text = re.sub(r"\.(?:size|length)\(\)", ".length", sentence.rstrip(" ."))
        text = re.sub(r"\blen\((\w+(?:\[\w\])?)\)", r"\1.length", text)
        if self._nodes:
            text = _NODE_VALUE.sub(", ".join(self._nodes), text)
        has_words = re.search(r"\b(?!or\b|and\b)[A-Za-z]{2,} (?!or\b|and\b)[A-Za-z]", text)
        if re.search("[<>=]", text) and not has_words:
            yield Reading(sentence, (text,))
            return
        for read in (self._number_of_nodes, self._graph_facts, self._permutation_facts):
            if whole := read(text):
                yield Reading(sentence, tuple(whole))
                return
        if "binary search tree" in text or "BST" in text:
            yield Reading(sentence, self._search_trees(), needs_one=True)
        else:
            facts, rest = self._phrase_facts(text)
            is_understood = _is_idle(rest) and bool(facts or re.search(r"\bintegers?$", text))
            yield Reading(sentence, tuple(facts), is_understood or bool(_NO_LIMIT.search(text)))

    def _search_trees(self) -> tuple[str, ...]:
        """Says that each tree is a binary search tree."""
        trees = [each.name for each in self._parameters if each.shape is Shape.TREE]
        return tuple(f"{rule}({name})" for name in trees for rule in ("sorted", "distinct"))

    def _lengths(self, sentence: str) -> Iterator[str]:
        """Reads the names that a statement gives to lengths, as in "an m x n matrix grid"."""
        for name in self._lists:
            parameter = self._by_name[name]
            before = re.search(rf"{_SIZE}[\w\- ]{{1,40}}\b{name}\b", sentence)
            size = before or re.search(
                rf"\b{name},? (?:of size|with dimensions?) {_SIZE}", sentence
            )
            if size and parameter.depth + (parameter.kind is str) >= 2:
                yield f"{name}.length == {size[1]}"
                yield f"{name}[i].length == {size[2]}"
            elif length := re.search(
                rf"\b{name}(?: and \w+)?,? (?:each |both )?of (?:the same )?(?:length|size) "
                r"([nm](?: [-+] 1)?)(?![\w*]| [x*])",
                sentence,
            ):
                yield f"{name}.length == {length[1]}"

    def story(self, sentence: str) -> Iterator[Reading]:
        """Reads one sentence of what comes before the examples. Most say nothing of the input."""
        if lengths := tuple(self._lengths(sentence)):
            yield Reading("", lengths)
        if _PROMISES.search(sentence):
            yield Reading(sentence, is_understood=False)
        elif _INTRODUCES.search(sentence):
            given = re.split(r",? (?:return|find|determine|count|write|check)\b", sentence)[0]
            if re.search(r"(?i)binary search tree|BST", given) and self._nodes:
                yield Reading(sentence, self._search_trees(), needs_one=True)
            for pattern, templates in _ADJECTIVES.items():
                is_of_nodes = "tree" in pattern and self._nodes
                if self._lists and re.search(pattern, given) and not is_of_nodes:
                    facts = tuple(each.format(name) for name in self._lists for each in templates)
                    yield Reading(sentence, facts, needs_one=True)
