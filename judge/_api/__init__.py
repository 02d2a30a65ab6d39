"""What the command line and `judge.api` share, and what `judge.api` needs behind it.

Both take their arguments from the table in `flags`, and hand them to `jobs`. For the API, `client`
runs in the caller's process and starts a `server`, which forks for each of the `calls`.
"""
