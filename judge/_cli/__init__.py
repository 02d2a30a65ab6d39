"""Commands: they parse, call a workflow and hand its result to a report."""
