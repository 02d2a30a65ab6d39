"""Banrye. The public modules are `judge.api` and `judge.kit`; everything else is private."""

__version__ = "0.3.0"
