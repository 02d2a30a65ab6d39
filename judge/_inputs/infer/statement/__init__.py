"""Drafts a description from the sentences of a statement, in English or in Korean.

`english` and `korean` turn each sentence into facts, which are written as LeetCode writes them:
`1 <= grid[i].length <= 50`, `s in "a-z"`, `distinct(nums)`. `layout` finds the arguments' shapes in
those, and `drafts` keeps each fact that the examples obey.
"""
