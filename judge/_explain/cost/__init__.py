"""Explains a failure for want of time, memory or stack."""
