"""Runs picklable tasks in this process, on local workers or on a cluster."""
