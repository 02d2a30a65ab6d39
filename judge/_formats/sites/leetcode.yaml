name: LeetCode
java_class: Solution
newest_cpp: 23
# The site does not publish its limits, so these are estimates.
allowances:
  python: {time_factor: 5}
  pypy: {time_factor: 5}
  java: {time_factor: 2}
  javascript: {time_factor: 3}
