id: larger
title: The larger number
limits: {time: 5, memory: 256}
input: input.txt
reference: right.c
groups:
  sample: {folder: sample}  # one is too few
