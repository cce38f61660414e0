"""The subcommands of `phaseline`, a module each. None of them imports Qt."""
