for test in range(1, int(input()) + 1):
    day, month, quarter, year = map(int, input().split())
    days = list(map(int, input().split()))
    best = [0] * 13
    for m in range(1, 13):
        best[m] = best[m - 1] + min(day * days[m - 1], month)
        if m > 3:
            best[m] = min(best[m], best[m - 3] + quarter)
    print(f"#{test} {min(best[12], year)}")
