"""벽돌 깨기: marbles dropped on exploding bricks."""
