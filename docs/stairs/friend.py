def solution(heights):
    lengths = [1]
    for place in range(1, len(heights)):
        if heights[place] < heights[place - 1]:
            lengths.append(0)
        lengths[-1] += 1
    return lengths
