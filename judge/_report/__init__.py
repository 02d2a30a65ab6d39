"""Everything that is shown to a user or written for one."""
