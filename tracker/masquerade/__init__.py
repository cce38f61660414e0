"""Masquerade: fixed initiative, a d10 and three kinds of wound. Numbers such as M10 cite docs/masquerade.md."""
