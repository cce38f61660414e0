"""The errors in an xls file's cells, such as #REF!, which calamine reads as empty.

Each kind of error is overwritten with TRUE in a copy of the file. The cells that change are those that held it.
"""

import re
from collections.abc import Iterator

_ERRORS = {0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!", 0x2A: "#N/A"}


def copies_with_errors_true(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield each error that the file seems to hold, with a copy in which its cells are TRUE."""
    for code, error in _ERRORS.items():
        # A record is its type and length, then a row, a column and a style of two bytes each, then the value.
        constant = rb"(\x05\x02\x08\x00.{6})\x%02x\x01" % code
        formula = rb"(\x06\x00.{8})\x02.\x%02x(...\xff\xff)" % code
        copy = re.sub(constant, lambda found: found[1] + b"\1\0", data, flags=re.DOTALL)
        copy = re.sub(formula, lambda found: found[1] + b"\1\0\1" + found[2], copy, flags=re.DOTALL)
        if copy != data:
            yield error, copy
