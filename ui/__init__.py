"""The window and the command line. All of it is internal."""
