name: Baekjoon
java_class: Main
compare: baekjoon
newest_cpp: 23
flags:
  c: &defines -DONLINE_JUDGE -DBOJ
  cpp: *defines
  # The site accepted programs that convert numbers of a million digits.
  python: &any-digits -Xint_max_str_digits=0
  pypy: *any-digits
allowances:
  java: &jvm {time_factor: 2, extra_seconds: 1, memory_factor: 2, extra_mb: 16}
  kotlin: *jvm
  python: {time_factor: 3, extra_seconds: 2, memory_factor: 2, extra_mb: 32}
  pypy: {time_factor: 3, extra_seconds: 2, memory_factor: 2, extra_mb: 128}
  javascript: {time_factor: 3, extra_seconds: 2, memory_factor: 2}
  go: {extra_seconds: 2, extra_mb: 512}
  rust: {extra_mb: 16}
