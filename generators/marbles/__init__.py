"""Boards for 구슬 탈출."""
