"""Turns the sentences of a Korean statement into facts.

These mix limits with explanations. What a pattern reads is taken out of its sentence, and the
sentence is understood unless what is left still has a word that limits something.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from judge._inputs.infer.statement.letters import listed_values
from judge._inputs.infer.statement.parameters import Parameter, Reading, base_of, reference_pattern

_ASCII = r"[A-Za-z0-9_\[\].^*/+\-(), ]"
_FORMULA = re.compile(rf"(?<!{_ASCII}){_ASCII}++(?:(?:<=|>=|!=|[<>=]){_ASCII}++)+")
_WORD = r"[A-Za-z0-9_][A-Za-z0-9_\[\].]*+"
_TERM = rf"\(?(-?{_WORD}(?: ?[-+*^] ?{_WORD})*+)\)?"
_UNIT = r" ?(?:개|명|분|초|장|글자|자리|자|대|번|칸|편|회|문제|kg|원)?"
_COUNTED = re.compile(r"\d ?(?:개|명|장|대|편|문제|글자)|최[대소] 크기|개수|갯수|의 수[는가 ]|길이")
# Each way of giving a bound, with the fact that it states of the subject.
_BOUNDS = {
    rf"{_TERM}{_UNIT} ?(?:~|부터) ?{_TERM}{_UNIT}(?: ?사이|까지)?": "{1} <= {0} <= {2}",
    rf"{_TERM}{_UNIT} ?(?:이상|보다 (?:크거나 같|같거나 [크큰]))": "{1} <= {0}",
    rf"최소 (?:길이 |크기는 )?{_TERM}": "{1} <= {0}",
    rf"{_TERM}{_UNIT} ?(?:이하|이내|보다 (?:작거나 같|같거나 작)|[을를] 넘\S* 않\S*)": "{0} <= {1}",
    rf"최대 (?:길이 |크기는 )?{_TERM}{_UNIT}": "{0} <= {1}",
    rf"{_TERM}{_UNIT} ?(?:초과|보다 (?!크거나)[크큰큽])": "{1} < {0}",
    rf"{_TERM}{_UNIT} ?(?:미만|보다 작(?!거나))": "{0} < {1}",
    rf"{_TERM}[와과] (?:항상 )?(?:같습니다|같다|같으|동일)": "{0} == {1}",
    rf"{_TERM}보다 (\d+) 작": "{0} == {1} - {2}",
    r"(\d+)의 배수": "{0} % {1} == 0",
    r"짝수(?=입|이[다며고])": "{0} % 2 == 0",
    r"홀수(?=입|이[다며고])": "{0} % 2 == 1",
}
_PHRASES = {
    r"(?:중복|같은 (?!경우)\S+ )[^.]{0,25}?(?:않|없)\S*|(?:서로|모두) 다[릅르]\S*": "distinct({})",
    r"(?:오름차순|비내림차순)\S* 정렬\S*": "sorted({})",
    r"(?<!비)내림차순\S* 정렬\S*": "descending({})",
    r"한 ?번씩\S* 등장\S*": "distinct({})",
    r"0으로 시작하지 않\S*": '{}[0] != "0"',
    r"정사각\S*|행과 열의 \S+ (?:같|동일)\S*": "{0}.length == {0}[i].length",
    r"직사각형 (?:모양|형태)|length[은는] (?:모두 |서로 )?(?:같|동일)\S*": "",
}
_EACH = r" ?(?:의|에 담긴|에 들어있는)? ?(?:각 |모든 )*"
_ELEMENTS = r"(?:행에 있는 |행의 )?(?:모든 )?(?:원소|값|수|문자열)들?(?:의 (?:크기|값|범위))?"
# What may follow a name, with the reference that the two then make.
_ENDINGS = {
    rf"{_EACH}(?:원소|문자열|단어)들?의? 길이의 총?합": "sum({}[i].length)",
    rf"{_EACH}원소들?의? 총?합": "sum({})",
    rf"{_EACH}(?:원소|문자열|단어)들?의? 길이": "{}[i].length",
    r"의 (?:각|모든) 행의? 길이": "{}[i].length",
    r"의 행과 열의 (?:길이|개수|크기)(?=[은는])": "{0}.length, {0}[i].length",
    r"의 (?:가로|열|컬럼)의? (?:길이|개수|크기)": "{}[i].length",
    r"(?:의 (?:세로|행|로우))?의? (?:길이|개수|크기)": "{}.length",
    rf"{_EACH}{_ELEMENTS}(?=[은는이가 ]|$)": "{}",
    r"의 (?:범위|각 \S+(?=[은는] ))": "{}",
}
_LISTS_VALUES = re.compile(r"이루어|구성|중 ?하나|또는|혹은|이외|만 (?:가|사용|포함)")
_LIMITS = re.compile(
    r"이상|이하|미만|초과|[<>=]|주어지지|만 (?:입력으로 )?주어"
    r"|없습니다|없다|않습니다|않는다|항상|반드시"
    r"|보장|적어도|중복|정렬|서로 다|형태|형식|구조|이루어[져집]|구성되|존재합|모두 같|중 하나|배수"
    r"|하나만|하나씩|유일|최[대소] \d|같습니다|깁니다|아닙니다|해야 합|연결되어"
)
_NO_LIMIT = re.compile(
    r"(?i)return|리턴|반환|^예를 들어|^예시|수도? 있(?:습니다|다|음)\W*$|정해져 ?있지|배점"
)
_PROMISES = re.compile(r"주어지지 않|만 (?:입력으로 )?주어|보장|입력.*(?:없습니다|항상)")


def _plain_numbers(text: str) -> str:
    """Writes numbers in digits alone."""
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    text = re.sub(r"(\d+) ?억", r"\g<1>00000000", text)
    return re.sub(r"(\d+)만(?= ?(?:이하|이상|미만|개|명))", r"\g<1>0000", text)


def _stems(text: str) -> set[str]:
    """Gives the first two syllables of each word, which its particles do not change."""
    return {word[:2] for word in re.findall(r"[가-힣]{2,}", text)} - {
        "정수",
        "배열",
        "문자",
        "각각",
    }


class Korean:
    """Reads sentences about some parameters, in their order."""

    def __init__(self, parameters: Sequence[Parameter], story: Sequence[str]) -> None:
        self._parameters = parameters
        self._by_name = {name: each for each in parameters for name in (*each.columns, each.name)}
        self._pattern = reference_pattern(parameters)
        self._reference = re.compile(self._pattern)
        self._counts: set[str] = set()  # names that sentences have given to lengths
        self._of_items: list[str] = []  # the names whose items this sentence speaks of
        self._topic: list[str] = []  # what the last sentence was about
        # The words before a parameter's name say what it is, as in "작업의 진도가 적힌 배열 A".
        self._glosses: dict[str, set[str]] = {}
        for sentence in story:
            if "주어" in sentence or "매개변수" in sentence:
                pieces = re.split(f"({self._pattern})", sentence)
                for before, name in zip(pieces[::2], pieces[1::2], strict=False):
                    self._glosses.setdefault(base_of(name), set()).update(_stems(before))

    def _rewritten(self, form: str, found: re.Match[str]) -> str:
        """Gives each of the names that a match starts with in some form."""
        return ", ".join(map(form.format, self._reference.findall(found[1])))

    def _prepared(self, sentence: str) -> str:
        """Takes asides out of a sentence, and rewrites "A의 길이" as `A.length`, and so on."""
        text = re.sub(r"\( ?= ?([A-Za-z]\w*) ?\)", r" = \1", _plain_numbers(sentence))
        text = re.sub(r"(\d+) [x\u00d7] \1(?!\d)", r"\1", text)  # the side of a square
        text = re.sub(r"^[^(]*\(([^()]*의 길이)\)(?=[은는])", r"\1", text)
        text = re.sub(r" ?\((?![^()]*(?:<|!=|의 길이\)))[^()]*[가-힣][^()]*\)", "", text)
        several = rf"((?:{self._pattern}(?:, ?|[와과] ))*{self._pattern})(?: ?배열| ?문자열(?=의))?"
        for ending, form in _ENDINGS.items():
            text = re.sub(several + ending, partial(self._rewritten, form), text)
        text = re.sub(r"\(([^()<]+ = \w)\)", r"\1", re.sub(r"= [가-힣 ]+(?= [<=])", "", text))
        return re.sub(r"(?<=[\w\]]) [x\u00d7] (?=\w)", " * ", text)

    def _described(self, words: str) -> list[str]:
        """Finds the parameter that some words describe, if one fits better than all others."""
        if len(self._parameters) == 1:
            return [self._parameters[0].name]
        if len(named := re.findall(rf"({self._pattern}) ?(?:의|내|에)", words)) == 1:
            return named
        if "모든 문자열" in words:
            return [each.name for each in self._parameters if each.kind is str]
        if "두 수" in words and len(self._parameters) == 2:
            return [each.name for each in self._parameters]
        scores = {name: len(_stems(words) & gloss) for name, gloss in self._glosses.items()}
        best = [name for name, score in scores.items() if score and score == max(scores.values())]
        return best if len(best) == 1 else []

    def _subjects(self, before: str) -> list[str]:
        """Finds what the end of some text is about: the last name that has a topic's particle."""
        name = "|".join((self._pattern, *(rf"\b{each}(?![A-Za-z])" for each in self._counts)))
        several = rf"(?:(?:{name})(?:, ?|[와과] ))*(?:{name})"
        if named := re.findall(rf"({several})(?: 배열)? ?(?:[은는가]|이 |에는|:)", before):
            return re.findall(name, named[-1])
        return self._described(re.split(r"[은는] (?!.*[은는] )", before)[0])

    def _measured(self, subject: str, before: str, bound: str) -> str:
        """Says whether a bound is on a subject's values or on its length."""
        parameter = self._by_name.get(base_of(subject))
        if not parameter or subject.endswith(".length"):
            return subject
        clause = re.split(r"이며|하며|이고|으며|배열로", before)[-1]
        if subject in parameter.columns:
            return f"{subject}.length" if parameter.kind is str else subject
        if parameter.kind is str:
            is_of_words = (
                re.search("원소|문자열|단어.*길이|이름|글자", clause + bound)
                or subject in self._of_items
            )
            return f"{subject}{'[i]' * parameter.depth * bool(is_of_words)}.length"
        is_named = self._reference.search(before)
        is_counted = (
            re.search("길이|최[대소] 크기", clause + bound)
            if is_named
            else _COUNTED.search(clause + bound)
        )
        return (
            f"{subject}.length" if parameter.depth > subject.count("[") and is_counted else subject
        )

    def _formulas(self, text: str) -> tuple[list[str], str]:
        """Reads the parts that are written in signs, and gives the rest."""
        korean = sorted((name for name in self._by_name if not name.isascii()), key=len)
        marks = {name: f"_{place}_" for place, name in enumerate(reversed(korean))}
        for name, mark in marks.items():  # so that a formula is all ASCII
            text = re.sub(rf"(?<![가-힣]){name}(?=$| ?[<>=,.])", mark, text)
        facts = []
        for found in _FORMULA.findall(text):
            formula = re.sub(r"^[^()<>=]*(?<!sum)\((?=[^()]*<[^()]*\)?$)", "", found.strip(" .,"))
            if formula.count(")") > formula.count("("):
                formula = formula.rstrip(" )")
            self._counts.update(re.findall(r"= ?([A-Za-z])\b", formula))
            facts.append(re.sub(r"(?<=\d), ?\w+$", "", formula))
            text = text.replace(found, " ")
        for name, mark in marks.items():
            facts, text = [each.replace(mark, name) for each in facts], text.replace(mark, name)
        return facts, text

    def _grid_size(self, text: str) -> list[str]:
        """Reads "A는 n x m 크기"."""
        found = re.search(
            rf"({self._pattern})(?:\.length)?[은는] [^.]*?([A-Za-z]) \* ([A-Za-z])", text
        )
        if not found:
            return []
        self._counts.update(found.groups()[1:])
        name = base_of(found[1])
        return [f"{name}.length == {found[2]}", f"{name}[i].length == {found[3]}"]

    def _bounds(self, text: str) -> tuple[list[str], str]:
        """Reads the bounds that are written in words, and gives the rest."""
        facts, rest = [], text
        for pattern, template in _BOUNDS.items():
            for found in re.finditer(pattern, text):
                before, terms = text[: found.start()], [each for each in found.groups() if each]
                for subject in self._subjects(before):
                    facts.append(template.format(self._measured(subject, before, found[0]), *terms))
                    rest = rest.replace(found[0], " ")
        if exact := re.search(r"(?:length[은는가]|길이[가는]?) (\d+) ?(?:입|이다|인 )", text):
            for subject in self._subjects(text[: exact.end()]):
                rows = "[i]" * (self._by_name.get(subject, self._parameters[0]).depth - 1)
                whole = subject if "length" in subject else f"{subject}{rows}.length"
                facts.append(f"{whole} == {exact[1]}")
        natural = re.search("자연수|양의 정수", text)
        if natural and not any(re.match(r"-?\d+ <", each) for each in facts):
            before = text[: natural.start()]
            facts += [f"1 <= {self._measured(each, before, '')}" for each in self._subjects(before)]
        return facts, rest

    def _values(self, text: str, subjects: list[str]) -> tuple[list[str], str]:
        """Reads the characters or values that the subjects may have, and gives the rest."""
        facts, rest = [], text
        for clause in re.split(r"(?<=[며고]),? ", text):
            said = self._reference.sub(" ", clause)
            for subject in map(base_of, subjects) if _LISTS_VALUES.search(clause) else ():
                is_text = subject in self._by_name and self._by_name[subject].kind is str
                fact, others = listed_values(subject, said, is_text)
                if fact and not re.search(r"형태|형식|경우|\[", others):
                    facts.append(fact)
                    rest = rest.replace(clause, " ")
        return facts, rest

    def constraint(self, sentence: str) -> Iterator[Reading]:
        """Reads one sentence of the constraints."""
        if _NO_LIMIT.search(sentence) and not _PROMISES.search(sentence):
            return
        text = self._prepared(sentence)
        self._of_items = re.findall(rf"({self._pattern})(?: 배열)?{_EACH}원소", sentence)
        sized = self._grid_size(text)
        written, text = self._formulas(text)
        bounds, rest = self._bounds(text)
        self._topic = self._subjects(text) or self._reference.findall(text)[:1] or self._topic
        values, rest = self._values(rest, self._topic)
        facts = [*sized, *written, *bounds, *values]
        for pattern, template in _PHRASES.items():
            if self._topic and re.search(pattern, rest):
                facts += [template.format(base_of(each)) for each in self._topic if template]
                rest = re.sub(pattern, " ", rest)
        if any(each.columns and each.columns[0] in text for each in self._parameters):
            rest = re.sub(r"\].{0,4}(?:형태|형식|구조|이루어)\S*(?: 이루어\S*)?", " ", rest)
        rest = re.sub(r"(?:정수|자연수|문자열)(?:로만? 이루어| 형태)", " ", rest)
        # What may not repeat in a list's strings could be those, or their letters.
        of_texts = [name for name in self._of_items if self._by_name[base_of(name)].kind is str]
        is_unclear = any(f"distinct({name})" in facts for name in of_texts)
        yield Reading(sentence, tuple(facts), not _LIMITS.search(rest) and not is_unclear)

    def story(self, sentence: str) -> Iterator[Reading]:
        """Reads one sentence of what comes before the constraints."""
        if _PROMISES.search(sentence):
            yield Reading(sentence, is_understood=False)
        elif re.search(r"길이가 (?:서로 )?같은", sentence):
            lengths = [f"{each.name}.length" for each in self._parameters if each.has_length]
            yield Reading("", (" == ".join(lengths),))
