"""The only list of games. With no fight to reopen, the program starts on the first game's sample."""

from collections.abc import Callable, Iterator, MutableMapping

from tracker.engine.ruleset import Rules


def _forged() -> Rules:
    from tracker.games.forged.game import FORGED

    return FORGED


def _masquerade() -> Rules:
    from tracker.games.masquerade.game import MASQUERADE

    return MASQUERADE


class _Games(MutableMapping[str, Rules]):
    """The games by their ids. Each is imported when it is first looked up."""

    def __init__(self, **loaders: Callable[[], Rules]) -> None:
        self._loaders = loaders

    def __getitem__(self, id_: str) -> Rules:
        return self._loaders[id_]()

    def __setitem__(self, id_: str, rules: Rules) -> None:
        self._loaders[id_] = lambda: rules

    def __delitem__(self, id_: str) -> None:
        del self._loaders[id_]

    def __contains__(self, id_: object) -> bool:
        return id_ in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)


GAMES = _Games(forged=_forged, masquerade=_masquerade)
