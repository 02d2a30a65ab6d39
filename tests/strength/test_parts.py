"""The parts of `judge strength` that run no program."""

import pytest

from helpers import write
from judge._formats.catalog import load_folder
from judge._inputs.analysis.reach import quantities_of, reach_of
from judge._inputs.language.parser import parse
from judge._inputs.text.reading import read
from judge._model.problem import Case
from judge._search.cover import cover
from judge._strength.pinning import pin, place_for

HEAD = "input: input.txt\nreference: ref.py:solve\n"
MANIFESTS = {
    "block": HEAD
    + "groups:\n    small:   # 작은 것\n\n    random:\n        files: 2\n# end\ntitle: x",
    "flow": HEAD + "groups: {small: {files: 2}}  # mine\n",
    "one flow": "{input: input.txt, reference: 'ref.py:solve', groups: {small: {}}}",
    "tabs": HEAD + "groups:\n\tsmall:\n\t\tfiles: 2\n",
    "no groups": HEAD + "# groups come later",
    "empty groups": "groups:\n" + HEAD,
    "marked": "---\n" + HEAD + "groups:\n  small:\n...\n",
    "name taken": HEAD + "groups:\n  hardened: {family: small}\n",
}
SAVED = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "cp949": lambda text: text.encode("cp949"),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("text", MANIFESTS.values(), ids=MANIFESTS)
def test_pinning_only_adds_to_the_manifest(tmp_path, text, save):
    write(tmp_path / "input.txt", "N\nwhere\n    1 <= N <= 9\n")
    write(tmp_path / "ref.py", "def solve(text):\n    return text\n")
    manifest = write(tmp_path / "problem.yaml", save(text))
    before = load_folder(tmp_path)
    [name] = pin(place_for(before, None), [Case("", b"3\n", b"3\n")])
    after, bytes_after = load_folder(tmp_path), iter(manifest.read_bytes())
    assert all(byte in bytes_after for byte in save(text))  # they are all there, in order
    assert [each.name for each in after.inputs.groups[:-1]] == [
        each.name for each in before.inputs.groups
    ]
    assert after.inputs.groups[-1].holds(name) and after.inputs.has_default_groups == (
        not before.inputs.groups
    )
    assert pin(place_for(after, None), [Case("", b"3\n", b"3\n")]) == []


def test_bounds_are_absolute_for_counts_and_relative_for_what_depends_on_them():
    description = parse(
        "T\nrepeat T:\n    N K\n    S\nwhere\n    1 <= T <= 3\n    1 <= K <= N <= 50\n"
        '    S in "ab"\n    1 <= len(S) <= 4\n    sum(N) <= 60\n'
    )
    values = read(description, "2\n50 2\nabab\n7 7\nab\n")
    reaches = {each.name: reach_of(each, values) for each in quantities_of(description)}
    assert {name: (each.is_at_low, each.is_at_high) for name, each in reaches.items()} == {
        "T": (False, False),
        "N": (False, True),
        "K": (False, True),
        "len(S)": (False, True),
        "sum(N)": (True, False),
    }


def test_a_cover_prefers_the_input_that_does_most_and_then_the_shortest():
    effects = {b"long one": {1, 2}, b"ab": {1, 2}, b"c": {2, 3}, b"d": {3}, b"e": {1, 2, 4}}
    assert cover(effects) == {b"e": {1, 2, 4}, b"c": {3}}
