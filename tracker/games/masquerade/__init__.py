"""Masquerade: live-action vampires, fixed initiative, a d10, three kinds of wound."""
