"""Writes statements of our own, in the shapes that the sites' are saved in."""

import html
import json

from helpers import write


def leetcode(folder, examples, limits=(), story="Work it out."):
    """Each example is its `Input:` line and its `Output:` line."""
    blocks = "".join(
        f"<p><strong>Example {n}:</strong></p>\n<pre>\n<strong>Input:</strong> {given}\n"
        f"<strong>Output:</strong> {result}\n</pre>\n"
        for n, (given, result) in enumerate(examples, 1)
    )
    items = "".join(f"\t<li><code>{html.escape(each)}</code></li>\n" for each in limits)
    text = f"<h2>9001. Own</h2>\n<p>{story}</p>\n{blocks}<p><b>Constraints:</b></p><ul>{items}</ul>"
    return write(folder / "README.md", text).parent


def programmers(folder, names, rows, limits=(), story="solution 함수를 완성하세요."):
    def row(cells, tag):
        return "<tr>" + "".join(f"\n<{tag}>{each}</{tag}>" for each in cells) + "</tr>"

    table = row([*names, "result"], "th") + "".join(row(map(json.dumps, r), "td") for r in rows)
    items = "".join(f"<li>{html.escape(each)}</li>\n" for each in limits)
    text = (
        f"# [level 1] 우리 문제 - 900001 \n\n### 문제 설명\n\n<p>{story}</p>\n<h5>제한사항</h5>\n"
        f"<ul>\n{items}</ul>\n<h5>입출력 예</h5>\n<table>{table}</table>\n"
    )
    return write(folder / "README.md", text).parent
