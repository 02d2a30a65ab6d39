input: input.txt
