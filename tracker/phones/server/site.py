"""The page's own files and texts. They are read once, so a request never names a path on the laptop."""

import gzip
import hashlib
import json
import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from starlette.requests import Request
from starlette.responses import Response

from tracker.language import LANGUAGES, catalogue
from tracker.phones.server.texts import TEXTS
from tracker.wording.signs import SIGNS

# Python's own table asks the Windows registry, which may call a script plain text.
_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "txt": "text/plain",
    "svg": "image/svg+xml",
    "json": "application/json",
}
_FILLED = 'fill="currentColor" stroke-width="0.7"'
_OPEN = 'fill="none" stroke-width="1.3"'


class Site:
    """Every file by its path in a URL. `build` changes with any of them, so that an old page knows to reload."""

    def __init__(self) -> None:
        content = dict(_files_under(files("resources") / "phones", "/"))
        content |= _files_under(files("resources") / "icons", "/icons/")
        content["/texts.json"] = json.dumps({code: _texts(code) for code in LANGUAGES}, ensure_ascii=False).encode()
        content["/signs.svg"] = _signs().encode()
        self.build = hashlib.sha256(b"".join(content[path] for path in sorted(content))).hexdigest()[:12]
        content["/index.html"] = content["/index.html"].replace(b"{build}", self.build.encode())
        self._content = content
        self._packed = {path: gzip.compress(body) for path, body in content.items()}

    async def respond(self, request: Request) -> Response:
        path = "/" + (request.path_params["path"] or "index.html")
        if path not in self._content:
            return Response(status_code=404)
        headers = {"ETag": f'"{self.build}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        kind = _TYPES[path.rpartition(".")[2]]
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._packed[path], headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)
        return Response(self._content[path], headers=headers, media_type=kind)


def language_of(request: Request) -> str:
    """Return the language that the page asks for, or else the browser's first that there is a catalogue for."""
    wanted = [request.query_params.get("language", ""), *request.headers.get("accept-language", "").split(",")]
    codes = (re.split("[-;]", name.strip().lower())[0] for name in wanted)
    return next((code for code in codes if code in LANGUAGES), "en")


def _texts(language: str) -> dict[str, str]:
    translate = catalogue(language).gettext
    return {text: translate(text) for text in TEXTS}


def _signs() -> str:
    """Return the cards' signs as SVG symbols, each by its name."""
    symbols = []
    for name, (_colour, lines) in SIGNS.items():
        shapes = (
            '<polyline points="{}" {}/>'.format(" ".join(map(str, line)), _FILLED if line[:2] == line[-2:] else _OPEN)
            for line in lines
        )
        symbols.append(f'<symbol id="{name}" viewBox="-0.5 -0.5 11 11">{"".join(shapes)}</symbol>')
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'


def _files_under(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_under(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in _TYPES:
            yield prefix + entry.name, entry.read_bytes()
