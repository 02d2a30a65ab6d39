"""When an answer counts."""

import pytest

from helpers import c, write
from judge._jury.draws import Draw, MadeBy
from judge._jury.jury import Jury
from judge._jury.oracle import Oracle, fills_a_buffer, overflows, prints_infinity
from judge._model.errors import JudgeError, Overflowed, Stalled, Unsure
from judge._model.problem import Answers, Command, Inputs, Problem, Provenance
from judge._model.runs import Limits
from judge._search.shrinking import StillFails

SQUARE = c("int n = next(); say(n * n);")
WIDE = c('long n = next(); printf("%ld\\n", n * n);')
LARGE, ITS_SQUARE = b"100000\n", b"10000000000\n"
UNDER_TEN = c("return next() >= 10;")


def busy_for(share):
    return "#include <time.h>\n" + c(f"while (clock() < {share} * 0.4 * CLOCKS_PER_SEC); say(1);")


@pytest.fixture
def oracle(tmp_path):
    def make(*references, doubts=False, validator=None, checker=None, seconds=5, **options):
        def command(name, text):
            return Command(write(tmp_path / name, text)) if text else None

        first, *others = [command(f"r{n}.c", text) for n, text in enumerate(references)] or [None]
        validators = (command("validator.c", validator),) if validator else ()
        problem = Problem(
            "p",
            limits=Limits(seconds, 256),
            inputs=Inputs(validators=validators),
            answers=Answers(first, tuple(others), command("checker.c", checker)),
            provenance=Provenance(doubts_inputs=doubts),
        )
        made = Oracle(Jury(problem), **options)
        made.prepare()
        return made

    return make


def own(data):
    return Draw(data, MadeBy.AUTHOR)


def test_only_a_strangers_or_a_stored_answer_is_checked_for_overflow(oracle):
    assert oracle(SQUARE).sure_answer(own(LARGE)) == b"1410065408\n"
    for strict in (oracle(SQUARE, doubts=True), oracle(SQUARE, stores=True)):
        assert strict.answer(b"3\n") == strict.sure_answer(own(b"3\n")) == b"9\n"
        for ask in (strict.answer, lambda data, it=strict: it.sure_answer(own(data))):
            with pytest.raises(Overflowed, match=r"r0\.c"):
                ask(LARGE)


@pytest.mark.parametrize("order", [(SQUARE, WIDE), (WIDE, SQUARE)], ids=["second", "first"])
def test_the_reference_that_does_not_overflow_is_believed(oracle, order):
    both = oracle(*order, doubts=True)
    assert both.answer(LARGE) == both.sure_answer(own(LARGE)) == ITS_SQUARE


def test_a_language_without_overflow_and_a_source_that_does_not_build_are_not_checked(tmp_path):
    assert not overflows(Command(write(tmp_path / "a.py", "1 / 0")), b"")
    assert not overflows(Command(write(tmp_path / "a.c", "int main() {")), b"")


def test_references_must_agree_and_the_checker_must_take_them(oracle):
    both = oracle(SQUARE, c("say(2 * next());"), doubts=True)
    assert both.doubt_about(own(b"2\n")) is None
    assert str(both.doubt_about(own(b"3\n"))) == "r0.c and r1.c disagree"
    assert oracle(SQUARE, c("say(2 * next());")).doubt_about(own(b"3\n")) is None


def test_a_checker_that_refuses_the_reference_makes_an_input_unsure(oracle):
    with pytest.raises(Unsure, match="does not accept"):
        oracle(SQUARE, doubts=True, checker=c("return 1;")).sure_answer(own(b"3\n"))


def test_an_authors_input_is_validated_late_and_the_judges_own_was_already(oracle):
    asked = oracle(SQUARE, doubts=True, validator=UNDER_TEN)
    assert "refuses" in str(asked.doubt_about(own(b"12\n")))
    assert asked.doubt_about(own(b"2\n")) is asked.doubt_about(Draw(b"12\n", MadeBy.GUESS)) is None


def test_a_validator_that_crashes_is_a_doubt(oracle):
    crashes = oracle(doubts=True, validator=c("*(volatile int *)0 = 1;"))
    assert "failed" in str(crashes.doubt_about(own(b"1\n")))
    assert crashes.doubt_about(Draw(b"1\n", MadeBy.GUESS)) is None


def test_a_validator_that_does_not_build_does_not_drop_every_failure(oracle):
    with pytest.raises(JudgeError, match="does not compile"):
        oracle(SQUARE, doubts=True, validator="int main() {").doubt_about(own(b"1\n"))


def test_a_made_up_input_has_to_leave_time_to_spare(oracle):
    slow = oracle(busy_for(0.8), doubts=True, seconds=0.4)
    assert slow.sure_answer(own(b"")) == b"1\n"
    with pytest.raises(Unsure):
        slow.sure_answer(Draw(b"", MadeBy.SHRINKING))


def test_a_reference_that_waits_has_stalled(oracle):
    waits = oracle("#include <unistd.h>\n" + c("sleep(60);"), doubts=True, seconds=0.05)
    with pytest.raises(Stalled):
        waits.sure_answer(own(b""))


def test_a_stand_in_takes_the_references_place(oracle):
    assert oracle(SQUARE).can_answer and not oracle().can_answer
    other = oracle(stand_in=lambda data, warm, seconds: f"{warm} {seconds}".encode())
    assert other.can_answer and other.answer(b"", True, 2) == b"True 2"
    assert other.sure_answer(own(b""), 3) == b"False 3"


def test_a_smaller_input_counts_only_if_it_is_valid_sure_and_failing(oracle):
    asked = oracle(
        SQUARE, c("int n = next(); say(n == 5 ? 0 : n * n);"), doubts=True, validator=UNDER_TEN
    )
    fails = StillFails(asked, lambda data: int(data) if int(data) > 2 else None)
    assert [fails([b"%d" % n]) for n in (12, 4, 5, 1)] == [False, True, False, False]
    assert fails.found == 4


def test_a_stand_in_for_infinity_is_no_answer_unless_the_input_has_it():
    assert prints_infinity(b"3 1\n1 2 5\n", b"1000000007\n")
    assert not prints_infinity(b"1000000007 7\n", b"1000000007\n")
    assert not prints_infinity(b"13\n", b"11000000007\n")


def test_a_word_that_fills_the_references_buffer_has_no_sure_answer(tmp_path):
    reference = Command(write(tmp_path / "a.c", c('char s[5]; scanf("%s", s); puts(s);')))
    assert fills_a_buffer(reference, b"2\nabcde\n") and not fills_a_buffer(reference, b"abcd\n")


@pytest.mark.parametrize(
    ("body", "doubt"),
    [
        ("say(next() > 17);", "r0.c has no type for so large a number"),
        ('long n; scanf("%ld", &n); say(n > 17);', "None"),
    ],
)
def test_a_made_up_number_must_fit_some_type_of_the_reference(oracle, body, doubt):
    asked = oracle(c(body), doubts=True)
    assert asked.sure_answer(Draw(b"2000000000\n", MadeBy.GUESS)) == b"1\n"
    assert str(asked.doubt_about(Draw(b"4294967296\n", MadeBy.GUESS))) == doubt
