"""구슬 탈출: two marbles on a tilting board."""
