"""What a command needs of the outside world: a listener, git, and watching files."""
