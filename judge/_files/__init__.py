"""Reading files as people save them, and writing them so that nothing is lost."""
