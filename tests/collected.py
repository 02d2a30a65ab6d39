"""A problem of our own in testcase.ac's layout: add up some numbers."""

from helpers import write

GENERATOR = r"""#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    if (count != 2) return 1;
    srand(atoi(words[1]) + 1);
    int n = 1 + rand() % 5;
    printf("%d\n", n);
    while (n--) printf("%d%c", 1 + rand() % 9, n ? ' ' : '\n');
}
"""
# A few lines of our own stand in for the header that a real collection ships.
HEADER = r"""#include <stdio.h>
#include <stdlib.h>
static long between(long low, long high) {
    long value;
    if (scanf("%ld", &value) != 1) exit(3);
    if (low <= value && value <= high) return value;
    fprintf(stderr, "FAIL Integer %ld violates the range [%ld, %ld]\n", value, low, high);
    exit(3);
}
"""
VALIDATOR = """#include "testlib.h"
int main() {
    for (long n = between(1, 3000); n--;) between(1, 1000000);
    char more;
    return scanf(" %c", &more) == 1;
}
"""
SUM = r"""#include <stdio.h>
int main(void) {
    int n, x;
    long sum = 0;
    for (scanf("%d", &n); n-- && scanf("%d", &x);) sum += x;
    printf("%ld\n", (long)sum);
}
"""
OVERFLOWS = SUM.replace("long sum", "int sum")
SKIPS_SEVENS = SUM.replace("sum += x", "sum += x == 7 ? 0 : x")
METADATA = 'title: "{}"\ntimeLimitMs: 1000\nmemoryLimitMb: 128\nisSpecialJudge: false\n'
SUM_PROBLEM = {
    "metadata.yaml": METADATA.format("수 더하기") + "codes:\n  correct_a.c: c99\n",
    "correct_a.c": SUM,
    "correct_b.cs": "class A {}",
    "rejected_overflow.c": OVERFLOWS,
    "generator_small.c": GENERATOR,
    "validator.cpp": VALIDATOR,
    "sample_1.in": "2\n1 2\n",
    "sample_1.out": "3\n",
    "testcase_one.txt": "1\n1000000\n",
    "singlegen_two.py": "print('2\\n999999 5')",
}
PLAIN_SAMPLE = {"sample_1.in": "2\n1 2\n", "sample_1.out": "3\n"}


def problem_in(top, number, files):
    folder = top / "testcase" / "boj" / str(number)
    for name, body in files.items():
        if body is not None:
            write(folder / name, body)
    write(top / "third_party" / "testlib" / "testlib.h", HEADER)
    return folder
