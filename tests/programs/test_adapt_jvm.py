import json
import unicodedata

import pytest

from helpers import needs_tool
from judge._model.problem import Site
from judge._programs.adapt.attempts import MARK
from judge._programs.adapt.jvm import kotlin_attempts
from judge._programs.languages.table import languages
from saved_programs import check, check_strict, java, judged

READS = "reads the file"


def in_cp949(text):
    return text.replace("\n", "\r\n").encode("cp949")


SHAPES = {
    "구슬 탈출 (2).java": (
        java(
            top="package 백준.골드;\nimport static 백준.골드.구슬.*;",
            kind="class A {}\npublic final class 구슬",
        ),
        "The class is 구슬",
        "package line",
    ),
    "decomposed.java": (
        unicodedata.normalize("NFD", java(kind="class 구슬")),
        "The class is 구슬",
    ),
    "two-mains.java": (
        java(kind="class Old { public static void main(String[] a) {} }\npublic class New"),
        "The class is New",
    ),
    "strays.java": (
        java(
            "Scanner in = new Pair<>(1, new Scanner(System.in)).getValue();",
            "package 13460;\nimport javafx.util.Pair;\nimport javax.xml.bind.Element;",
        ),
        "javafx.util.Pair, javax.xml.bind.Element",
        "package line",
    ),
    "one-line-and-annotated.java": (
        java(
            "Scanner in = new Scanner(System.in); BigInteger.ONE.negate();",
            "\timport java.math.*; /* 구슬 */ import lombok.Data; import java.text.*;\n"
            "import org.jetbrains.annotations.NotNull;",
            main="public static void main(@NotNull String[] args)",
        ),
        "import of lombok.Data, org.jetbrains.annotations.NotNull,",
    ),
    "instance-in-cp949.java": (
        in_cp949(java(main="void main()", top="// 구슬 탈출\n/*\npackage gone;\n*/")),
        "Its main",
        "CP949",
    ),
    "compact.java": (
        'void main() {\n    IO.println(List.of(IO.readln()).contains("3 5") ? 1 : 0);\n}\n',
        "Its main",
        "IO class",
    ),
}
FILES = {
    "set-in.java": (
        java(
            'System.setIn(new FileInputStream("src/input.txt"));'
            "Scanner in = new Scanner(System.in);"
        ),
        "src/input.txt",
    ),
    "temporary.java": (
        java('File.createTempFile("tmp", null).delete(); Scanner in = new Scanner(System.in);'),
    ),
    "url.java": (
        java('Scanner in = new Scanner(Main.class.getResource("in.txt").openStream());'),
        READS,
    ),
    "every-way.java": (
        java(
            r"""File file = new File("C:\\work", "result_input.txt");
            if (!file.exists()) return;
            Path path = Paths.get("..", "in.txt");
            String out = "out/answer.txt";
            List<String> firsts = Arrays.asList(
                new BufferedReader(new FileReader(file)).readLine(), new Scanner(file).nextLine(),
                new RandomAccessFile("in.txt", "r").readLine(), Files.readAllLines(path).get(0),
                Files.newBufferedReader(file.toPath()).readLine(), new Scanner(path).nextLine(),
                new Scanner(new File(Main.class.getResource("in.txt").getPath())).nextLine(),
                new Scanner(Main.class.getResourceAsStream("/in.txt")).nextLine());
            System.setOut(new PrintStream(out));
            Scanner in = new Scanner(new HashSet<>(firsts).size() == 1 ? firsts.get(0) : "0");"""
        ),
        "result_input.txt",
        "taken from the file answer.txt",
    ),
    "guarded.java": (
        java(
            'File file = new File("input.txt"); if (file.exists()) System.out.println("debug");'
            "Scanner in = file.exists() ? new Scanner(file) : new Scanner(System.in);"
        ),
    ),
}


@pytest.mark.slow
def test_any_class_and_any_main_in_any_locale(tmp_path, one_case):
    check(tmp_path / "a", SHAPES, one_case, env={"LC_ALL": "C"})


@pytest.mark.slow
def test_files_become_the_case(tmp_path, one_case):
    check(tmp_path / "a", FILES, one_case)


@pytest.mark.slow
def test_strict_adapts_nothing(tmp_path, one_case):
    verdicts = {"two-mains.java": "CE", "cp949.java": "CE", "set-in.java": "RE"}
    table = SHAPES | FILES | {"package.java": (java(top="package p;"),)}
    table["cp949.java"] = (in_cp949(java(top="// 구슬 탈출")),)
    results = check_strict(tmp_path / "a", table, verdicts | {"package.java": "RE"}, one_case)
    assert "needs it to be Main" in json.dumps(results["two-mains.java"])
    assert "package line" in results["package.java"]["notes"][0]


@pytest.mark.slow
def test_a_real_mistake_is_quoted_as_written(tmp_path, one_case):
    line = 'Scanner in = new Scanner(new File("in.txt"), misspelt);'
    [result] = judged(tmp_path / "a", {"풀이.java": java(line)}, one_case).values()
    shown = " ".join(map(str, result.values()))
    assert result["verdict"] == "CE" and "풀이.java:7: error" in shown and line in shown


@needs_tool("kotlinc")
def test_kotlin(tmp_path, one_case):
    source = """package boj
import java.io.*
fun main() {
    val file = File("../input.txt")
    val lines = setOf(file.readLines()[0], BufferedReader(FileReader(file)).readLine(),
        System.`in`.bufferedReader().readLine())
    File("out/answer.txt").writeText(if (lines == setOf("3 5") && !file.exists()) "1" else "0")
}
"""
    check(tmp_path / "a", {"구슬.kt": (source, READS, "answer.txt")}, one_case)


def test_loops_are_labelled_for_a_kotlin_that_asks_for_it():
    source = "do { when { a -> break } } while (b)\nout@ for (c in d) { continue@out } // break"
    attempts = kotlin_attempts(languages()["kotlin"], source, Site())
    next(attempts)
    last = attempts.send("'break' and 'continue' are not allowed in 'when' statements")
    expected = "loop@ " + source.replace("-> break", "-> break@loop")
    assert last.files[last.main].decode().replace(MARK, "") == expected
