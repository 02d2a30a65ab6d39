import sys
import threading

what, n = input().split()
n = int(n)


def descend(depth):
    return depth and descend(depth - 1) + 1


if what == "descend":
    sys.setrecursionlimit(10**6)
    descend(n)
elif what == "overflow":
    descend(n)
elif what == "overflow-thread":
    threading.Thread(target=lambda: print(descend(n))).start()
    sys.exit()
elif what == "threads":
    threading.stack_size(64 << 20)
    for _ in range(n):
        threading.Thread(target=descend, args=(100,)).start()
elif what == "hoard":
    kept = [b"x" * ((1 << 20) + i) for i in range(n)]
elif what == "grab":
    kept = b"x" * (n << 20)
print(1)
