"""Try the Windows bundle as a user would: `py packaging/smoke_windows.py dist/phaseline/phaseline.exe`.

The steps are those of smoke.py, with no Python on the path. It presses real keys, so leave the keyboard alone.
"""

import ctypes
import os
import struct
import sys
import tempfile
import time
from pathlib import Path

from smoke import STEPS, Trial, Window, expect

_CODES = {"ctrl": 0x11, "Return": 0x0D, "Escape": 0x1B, "space": 0x20, "F5": 0x74, "F6": 0x75}
_KEY_UP = 2
_QUERY_AND_READ = 0x410
_GUI_SUBSYSTEM = 2


class WindowsWindow(Window):
    def all_shown(self) -> list[str]:
        user, shown, handle = ctypes.CDLL("user32"), [], 0
        while handle := user.FindWindowExW(None, handle, None, None):
            owner = ctypes.c_ulong()
            user.GetWindowThreadProcessId(handle, ctypes.byref(owner))
            if owner.value == self.process.pid and user.IsWindowVisible(handle):
                shown.append(str(handle))
        return shown

    def title(self) -> str:
        text = ctypes.create_unicode_buffer(500)
        ctypes.CDLL("user32").GetWindowTextW(int(self.id), text, len(text))
        return text.value

    def has_icon(self) -> bool:
        """Wine cannot ask another program's window for its icon. Qt loads this plugin to draw it."""
        return self.has_loaded("qsvgicon")

    def has_loaded(self, library: str) -> bool:
        kernel = ctypes.CDLL("kernel32")
        process = kernel.OpenProcess(_QUERY_AND_READ, False, self.process.pid)
        modules, size, path = (ctypes.c_void_p * 1000)(), ctypes.c_ulong(), ctypes.create_unicode_buffer(1000)
        kernel.K32EnumProcessModules(process, modules, ctypes.sizeof(modules), ctypes.byref(size))
        paths = []
        for module in filter(None, modules):
            kernel.K32GetModuleFileNameExW(process, ctypes.c_void_p(module), path, len(path))
            paths.append(path.value)
        kernel.CloseHandle(process)
        return any(library in path for path in paths)

    def press(self, *keys: str, within: str = "") -> None:
        user = ctypes.CDLL("user32")
        user.SetForegroundWindow(int(within or self.id))
        for chord in keys:
            time.sleep(0.5)
            codes = [_CODES.get(key) or ord(key.upper()) for key in chord.split("+")]
            for code in codes:
                user.keybd_event(code, user.MapVirtualKeyW(code, 0), 0, None)
            for code in reversed(codes):
                user.keybd_event(code, user.MapVirtualKeyW(code, 0), _KEY_UP, None)


class WindowsTrial(Trial):
    def __init__(self, program: Path, folder: Path) -> None:
        super().__init__(program, folder, "")
        self.window_class = WindowsWindow
        self.console_program = program.with_stem("phaseline-cli")
        self.variables |= {"SYSTEMROOT": os.environ["SYSTEMROOT"], "TEMP": str(folder), "USERPROFILE": str(folder)}


def check_executable(program: Path) -> None:
    content = program.read_bytes()
    [header] = struct.unpack_from("<I", content, 0x3C)
    [subsystem] = struct.unpack_from("<H", content, header + 0x5C)
    expect(subsystem == _GUI_SUBSYSTEM, "it opens no console")
    expect(ctypes.CDLL("shell32").ExtractIconExW(str(program), -1, None, None, 0) == 1, "the file has an icon")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    check_executable(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as name:
        for step in STEPS:
            step(WindowsTrial(Path(sys.argv[1]).absolute(), Path(name)))
