"""The Korean catalogues, and how a language is chosen."""

import re
from string import Formatter

import messages
import polib
import pytest

from helpers import MARBLES_BOARD, judge, judge_json, write
from judge._model.problem import Problem
from judge._model.text import Msg
from judge._report import wording

KOREAN = {"LC_ALL": "", "LANG": "ko_KR.UTF-8"}
TOP_UP = "Run `python tests/messages.py`, and fill in each empty msgstr."
catalogues = pytest.mark.parametrize(
    "catalogue", [messages.ENGINE, messages.PUZZLES], ids=["engine", "puzzles"]
)


@pytest.fixture(autouse=True)
def _locale_put_back(monkeypatch):
    monkeypatch.setattr(wording, "_locale", "en")
    monkeypatch.setattr(wording, "_catalogues", list(wording._catalogues))


def translations(catalogue):
    return {e.msgid: e.msgstr for e in polib.pofile(str(catalogue)).translated_entries()}


def fields(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None}


def test_messages_are_found_in_code_templates_and_manifests():
    code = 'f(Msg("a {x}" " b", x=kit.Msg("c")), Msg(name), other("d"))'
    assert sorted(messages.in_python(code)) == ["a {x} b", "c"]
    assert list(messages.in_template('{% if x %}{{ f(Msg("a", n=1)) }}{% endif %}')) == ["a"]
    assert list(messages.in_manifest("site: {refuses: {c: {goto: x}}}")) == ["goto"]


@catalogues
def test_every_message_is_translated_and_none_is_stale(catalogue):
    wanted, known = messages.messages_for(catalogue), translations(catalogue)
    faults = [f"missing ({file}): {text}" for text, file in wanted.items() if text not in known]
    faults += [f"stale: {text}" for text in known if text not in wanted]
    if faults:
        pytest.fail("\n".join([TOP_UP, *faults]), pytrace=False)


@catalogues
def test_translations_keep_their_placeholders(catalogue):
    """An English plural, `{n:board|boards}`, becomes `{n:,}`."""
    for english, korean in translations(catalogue).items():
        wanted = {(name, "," if "|" in spec else spec) for name, spec in fields(english)}
        assert fields(korean) == wanted, english


def test_the_catalogues_agree_where_they_overlap():
    engine, puzzles = translations(messages.ENGINE), translations(messages.PUZZLES)
    assert [text for text in puzzles if engine.get(text, puzzles[text]) != puzzles[text]] == []


def test_verdicts_are_the_words_that_korean_sites_use():
    wording.choose_language("ko")
    verdicts = ("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE")
    assert ", ".join(wording.say(wording.VERDICT_WORDS[each]) for each in verdicts) == (
        "맞았습니다, 틀렸습니다, 시간 초과, 메모리 초과, 출력 초과, 런타임 에러, 컴파일 에러"
    )


@pytest.mark.parametrize(
    ("settings", "chosen"),
    [
        ({}, "en"),
        ({"LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANG": "kok_IN"}, "en"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "ko_KR.eucKR"}, "ko"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:ko:en"}, "ko"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, settings, chosen):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    wording.choose_language(None)
    assert wording.locale() == chosen


def entry(msgstr):
    return f'msgid "hello {{name}}"\nmsgstr "{msgstr}"\n'.encode()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (entry("{name} 안녕"), "Kim 안녕"),
        (b"#, fuzzy\n" + entry("{name} 안녕"), "hello Kim"),
        *(
            (entry(damaged), "hello Kim")
            for damaged in ("", "{nmae}", "{name", "{}", "{name:,}", "{name!x}", "{name.upper}")
        ),
        (entry("{name:{width}}"), "hello Kim"),
        (entry("{name} 안녕").decode().encode("cp949"), "hello Kim"),
        (b"not a catalogue", "hello Kim"),
        (b'msgid "a"\nmsgstr[', "hello Kim"),
        (b"\x00\xff" * 50, "hello Kim"),
    ],
)
def test_a_problems_catalogue_is_used_where_it_is_sound(tmp_path, content, said):
    write(tmp_path / "locale" / "ko.po", content)
    wording.use_catalogue_of(Problem("mine", tmp_path, tmp_path))
    wording.choose_language("ko")
    assert wording.say(Msg("hello {name}", name="Kim")) == said
    assert wording.say(Msg("Accepted")) == "맞았습니다"


def test_a_run_is_in_korean_and_its_json_is_not(tmp_path, one_case):
    source = write(tmp_path / "a.py", "print(2)")
    call = ("run", 13460, source, "--cases", one_case, "--no-shrink")
    report = judge(*call, env=KOREAN, status=1).stdout
    assert "틀렸습니다" in report
    assert set(re.findall("[a-z]{3,}", report.partition("judge fix")[0])) <= {"boj", "python"}
    gradebook = tmp_path / "a.csv"
    [result] = judge_json(*call, "--csv", gradebook, "--lang", "ko")["submissions"]
    assert result["verdict"] == "WA" and result["failure"]["reason"].isascii()
    assert '"WA","틀렸습니다"' in gradebook.read_text(encoding="utf-8")


def test_explanations_and_errors_are_in_korean():
    explained = judge("solve", 13460, "--explain", stdin=MARBLES_BOARD, env=KOREAN, status=0)
    assert "오른쪽으로 기울이기" in explained.stdout
    refused = judge("solve", 13460, "--lang", "ko", stdin=MARBLES_BOARD.replace("O", "."), status=2)
    assert "보드에 구멍(O)이 없습니다" in refused.stderr
    assert "알 수 없는 문제" in judge("gen", "nothing", env=KOREAN, status=2).stderr
    assert "unknown" in judge("gen", "nothing", "--lang", "en", env=KOREAN, status=2).stderr
