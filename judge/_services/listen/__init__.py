"""The recipe for `judge listen`: receive problems from Competitive Companion, and save them."""
