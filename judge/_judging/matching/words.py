"""Lists the words that people put in the paths of their solutions, all in lower case."""

# Each site, as its problems' ids begin, with the words that name it.
SITE_WORDS = {
    "boj": "boj bj bog baekjoon baekjun backjoon backjun beakjoon baek acmicpc 백준",
    "swea": "swea sw swa sea swexpert swexpertacademy 스웨아",
    "programmers": "programmers programmer programers pgs pg pgm pgms prg pro prog pm 프로그래머스",
    "jungol": "jungol jungoal jo jol 정올",
    "koi": "koi",
    "codetree": "codetree ct cdt 코드트리",
    "softeer": "softeer sof 소프티어",
    "leetcode": "leetcode leet lc ltc 리트코드 릿코드",
    "codeforces": "codeforces cf 코드포스",
    "atcoder": "atcoder 앳코더",
    "codeup": "codeup 코드업",
    "goorm": "goorm goormlevel",
    "algospot": "algospot",
    "hackerrank": "hackerrank 해커랭크",
}

# The letters that stand for sites in some groups, as in B1753 and P12904.
SITE_LETTERS = {
    "b": "boj",
    "p": "programmers",
    "s": "swea",
    "j": "jungol",
    "c": "codetree",
    "l": "leetcode",
}

# Habits that suggest a site, where no word names one. Each is a regular expression.
SITE_HABITS = {
    "swea": r"solution[ _-]*(?=\d{4})|s[ _]?(?=\d{4,5}(?!\d))|d[1-8](?!\d)",
    "programmers": r"(?:lv|level)[ ._]?[0-5](?!\d)",
    "jungol": r"j[ _]?(?=\d{4,5}(?!\d))",
}

# A number right after one of these is a problem's.
NUMBER_WORDS = "main solution problem prob no num number p q b 문제"

# These say nothing about the problem or the member.
FILLERS = """
    main solution solutions sol solve solved answer problem problems prob no code codes src
    source test tests temp tmp final fix fixed new old copy retry again wrong fail failed ac wa
    tle algorithm algorithms algo study submissions homework hw ps ssafy com java python py pypy
    cpp js javascript kotlin rust bronze silver gold platinum diamond ruby unrated
    문제 풀이 문제풀이 코드 정답 오답 실패 성공 수정 수정본 최종 복사본 다시 재도전 재풀이
    다른풀이 복습 시간초과 메모리초과 미완성 제출 과제 숙제 스터디 알고리즘 공통 필수 자바
    파이썬 브론즈 실버 골드 플래티넘
"""

# Folders are often named after these, so one is never taken for a title, though it may be that too.
TOPICS = """
    bfs dfs dp mst lca lis lcs kmp greedy graph tree trie stack queue deque heap sort sorting
    math string hash simulation implementation backtracking bruteforce dijkstra binarysearch
    unionfind twopointers prefixsum segmenttree shortestpath dynamicprogramming dfsbfs bfsdfs
    dfs와bfs 문자열 트리 이진트리 트라이 스택 큐 덱 힙 정렬 배열 해시 집합 그래프 수학 기하 구현
    재귀 탐색 소수 순열 조합 부분집합 그리디 시뮬레이션 백트래킹 브루트포스 완전탐색 이분탐색
    이진탐색 그래프탐색 다익스트라 플로이드 플로이드워셜 최단경로 최단거리 최소스패닝트리
    최소신장트리 위상정렬 분할정복 누적합 구간합 투포인터 두포인터 비트마스킹 유니온파인드
    자료구조 우선순위큐 세그먼트트리 동적계획법 다이나믹프로그래밍 조건문 반복문 함수 입출력
    연습 기초 게임
"""

# A folder of one of these names is a date, unless the tree shows otherwise. Jun is a common name.
MONTHS = """
    january february march april may june july august september october november december
    jan feb mar apr jul aug sep oct nov dec
"""

# After a title, one of these makes it another problem's.
SEQUEL_WORDS = "ii iii iv easy hard small large"

# The first syllables of most Korean names.
SURNAMES = (
    "김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구민"
    "나진지엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용"
)
