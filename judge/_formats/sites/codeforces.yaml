name: Codeforces
newest_cpp: 23
flags:
  c: -DONLINE_JUDGE
  cpp: -DONLINE_JUDGE
  java: -DONLINE_JUDGE=true
