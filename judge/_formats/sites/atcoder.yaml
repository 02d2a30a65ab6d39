name: AtCoder
java_class: Main
compare: case_sensitive
newest_cpp: 23
flags:
  c: -std=gnu2x -DONLINE_JUDGE -DATCODER
  cpp: >-
    -DONLINE_JUDGE -DATCODER -fconstexpr-depth=2147483647
    -fconstexpr-loop-limit=2147483647 -fconstexpr-ops-limit=2147483647
  java: -DONLINE_JUDGE=true
