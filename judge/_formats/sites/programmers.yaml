name: Programmers
java_class: Solution
