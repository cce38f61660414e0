"""Disciplines: their names in both languages, and the level of one at which a power is learnt (M19)."""

from tracker.engine.names import caseless
from tracker.engine.records import Name, Positive, Record
from tracker.language import N_, _

# A discipline can have any name. These are known by their keys and by these spellings too.
_KNOWN = {
    "animalism": (N_("Animalism"), "анимализм"),
    "auspex": (N_("Auspex"), "прорицание|ясновидение|ауспекс"),
    "celerity": (N_("Celerity"), "стремительность|быстрота"),
    "dementation": (N_("Dementation"), "помешательство"),
    "dominate": (N_("Dominate"), "доминирование|доминация|domination"),
    "fortitude": (N_("Fortitude"), "стойкость"),
    "obfuscate": (N_("Obfuscate"), "затемнение|сокрытие|obfuscation"),
    "potence": (N_("Potence"), "мощь|могущество"),
    "presence": (N_("Presence"), "присутствие|величие"),
    "protean": (N_("Protean"), "превращение|метаморфозы"),
    "thaumaturgy": (N_("Thaumaturgy"), "тауматургия"),
}
DISCIPLINES = {key: title for key, (title, _spellings) in _KNOWN.items()}
_KEYS = {spelling: key for key, (_title, spellings) in _KNOWN.items() for spelling in spellings.split("|")}


def discipline_key(name: str) -> str:
    """Return the spelling of a discipline that a power stores, whatever the name's case or language."""
    return _KEYS.get(caseless(name), " ".join(name.casefold().split()))


def discipline_title(key: str) -> str:
    return _(DISCIPLINES[key]) if key in DISCIPLINES else key.capitalize()


class Discipline(Record, frozen=True):
    name: Name
    level: Positive = 1

    @property
    def title(self) -> str:
        return f"{discipline_title(self.name)} {self.level}"

    def is_named(self, name: str) -> bool:
        return caseless(discipline_key(name)) == caseless(discipline_key(self.name))
