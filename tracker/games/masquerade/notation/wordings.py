"""The ordinary wordings of Masquerade's clauses. `tracker.importing.clauses.grammar` explains the tables."""

import re

from tracker.games.masquerade.rules.disciplines import DISCIPLINES, discipline_key
from tracker.importing.clauses import usual
from tracker.importing.clauses.grammar import Grammar
from tracker.importing.clauses.words import names_a_rule, normalised

KIND_WORDS = {
    "power": r"прием|дисциплина(?: или прием)?|способность|discipline",
    "condition": r"эффект|состояние|effect|status",
    "melee": r"холодное(?: оружие)?|оружие ближнего боя|ближний бой|melee",
    "thrown": r"(?:метательное|стрелковое)(?: оружие)?|лук|bow|thrown(?: weapon)?",
    "firearm": r"огнестрел|огнестрельное оружие|gun",
    "explosive": r"взрывчатка|взрывчатое|граната|grenade",
}
# What a condition can change. Armour and damage come in several senses, so the longer wordings are first.
MODIFIERS = {
    "strength": r"сил[аыеу]|strength",
    "dexterity": r"ловкост[ьи]|dexterity",
    "stamina": r"выносливост[ьи]|stamina",
    "intuition": r"интуици[яию]|intuition",
    "potence": r"мощ[ьи]|potence",
    "fortitude": r"стойкост[ьи]|fortitude",
    "armour": r"брон[яиею]|armou?r",
    "chance": r"(?:шанс[ау]? )?(?:на )?попадани[еяю]|атак[еу]|атакам|(?:chance to )?hit|attack rolls|attacks?",
    "defence": r"защит[аыеу]|defen[cs]e",
    "vulnerability": r"получаем\w+ урон[ау]?|damage taken",
    "damage": r"(?:наносим\w+ )?урону|наносим\w+ урона?|damage dealt",
    "penalty": r"штраф[ау]? (?:за|от) ран\w+|wound penalty",
}
# Verbs whose subject is not the one that they affect.
ACTS = (
    r"нанос|причин|наклад|вызыв|да[ею]т|выпива|высасыва|пьет|крадет|оглуша|ошеломля|парализу|обездвижива|обезоружива"
    r"|снима|убира|снижа|понижа|уменьша|повыша|увеличива|прикрыва|принима|перехват"
    r"|deal|inflict|appl|cause|give|grant|drain|drink|steal|stun\b|stuns|root\b|roots|immobili[sz]es?\b|disarm|remove"
    r"|lower|reduce|raise|increase|boost|guard|intercept"
)

_MACROS = {
    **usual.MACROS,
    "BLOOD": r"(?:(?:пункт\w*|ед\.?|единиц\w?|очк\w+|points? of) )?(?:кров[ьи]|вр|пк|blood(?: points?)?|bp)",
    "WILL": r"(?:(?:пункт\w*|очк\w+|points? of) )?(?:псв|(?:сил[аыу] )?вол[яию]|willpower(?: points?)?|wp)",
    "PAYS": r"(?:стоит|стоимость|цена|тратит|тратите|потратьте|требует|за|costs?|spends?|pay|for)IS",
    "WOUND": r"ран[аыу]?|ранени[еяй]|повреждени[еяй]|wounds?",
    "STAT": "|".join(MODIFIERS.values()),
    "ACTS": ACTS,
    "UNJOINED": r"(?! (?:и|а|но|или|затем|and|but|or|then|plus) )",
    "TERMS": r"[^\W\d](?:UNJOINED[\w +-])*?",
    "EQUAL": r",? (?:равн\w+|в размере|по|equal to)",
    "TITLE": r"[«“\"][^»”\"]+[»”\"]|[^\W\d](?:UNJOINED[\w -])*?",
    "VICTIM": r"(?:цель|жертва|он|она|(?:the )?(?:target|victim)|it) (?:- |is )?",
    "LEVEL": r"(?: \(?(?:уровня |уровень |level )?(?P<amount>NUM)\)?)?",
}
_MARKS = (
    ("if", "vampire", r"если VICTIMвампир|if VICTIMa vampire"),
    ("unless", "vampire", r"если VICTIMне вампир|unless VICTIMa vampire|if VICTIMnot a vampire"),
    ("if", "helpless", r"если VICTIM(?:беспомощ\w+|не может сопротивляться)|if VICTIMhelpless"),
    ("wounding", "yes", r"если ранит|при ранении|if it wounds|on a wound"),
    ("passed", "yes", r"при успехе|в случае успеха|on (?:a )?success|if successful"),
    *usual.MOMENTS,
    ("when", "attacked", r"когда (?:вас|носителя|его) атакуют|when (?:you are |the bearer is )?attacked"),
    ("uses", "#", r"(?:на|for) (?:the next |следующ\w+ )?(?:(?P<n>[1-9]\d{0,2}) )?(?:атак[уи]?|attacks?)"
                  r"|до (?:своей )?(?:первой|следующей) атаки|until (?:ITS(?:first|next) attack|you attack)"),
    *usual.DURATIONS,
    ("lasts", "#", r"(?<=ть |ся )(?P<n>[1-9]\d{0,2}) ROUND"),
    ("wound", "light", r"\(?легк\w+(?: WOUND\))?|\(?light(?: wounds\))?"),
    ("wound", "medium", r"\(?средн\w+(?: WOUND\))?|\(?medium(?: wounds\))?"),
    ("wound", "heavy", r"\(?(?:тяжел|аггравированн)\w+(?: WOUND\))?|\(?(?:heavy|aggravated)(?: wounds\))?"),
    ("", "", r"(?<=equal to )your|(?<=равный )(?:вашей|своей)|(?<=stuns |roots )it|(?<=оглушает )е(?:го|е)"),
    ("", "", r"(?:вы|you)(?= ACTS)"),
    ("whom", "self", r"(?:на |с |у )?себя|себе|вы|вам|ваш[аиу]?|(?:to |on |from )?yourself|your?"
                     r"|(?:to |on )?(?:the )?user(?:'s)?"),
    ("whom", "bearer", r"носител[ьюя]|(?:to )?(?:the )?bearer"),
    ("whom", "attacker", r"атакующ(?:ий|ему|его)|(?:to )?(?:the )?attacker"),
    ("whom", "target", r"(?:на |с |у |по |из )?(?:цел[ьи]|жертв[аыеу]|противник[ау]?|враг[ау]?|союзник[ау]?)"
                       r"(?! (?:ATTACK))|(?:to |on |from |of )?(?:the |an? )?(?:target|victim|enemy|ally)(?:'s)?"),
)  # fmt: skip
_CORES = (
    *usual.LIMITS,
    ("blood", r"(?P<pays>PAYS)?(?P<n>NUM) BLOOD|(?P<pays_>BLOOD) ?: ?(?P<n_>NUM)"),
    ("willpower", r"(?P<pays>PAYS)?(?P<n>NUM) WILL|(?P<pays_>WILL) ?: ?(?P<n_>NUM)"),
    ("free", r"не (?:тратит|требует|занимает) (?:действи[ея]|хода?)|без (?:траты )?действия|свободн\w+ действи\w+"
             r"|(?:as )?(?:a )?free(?: action)?|(?:takes|costs|needs) no action"
             r"|does(?: not|n't) (?:take|cost) an action"),
    ("pierces", r"(?:игнориру\w+|пробива\w+) (?:броню|поглощение)|ignor\w+ (?:armou?r|soak)"),
    ("check", r"(?:(?:проверка|бросок|check|roll)IS)?(?P<own>TERMS) (?:против|against|vs\.?|versus) (?P<other>TERMS)"
              r"|(?:проверка|бросок|check|roll)IS(?P<own_>TERMS)"),
    ("modifier", r"(?:модификатор|мод\.?|modifier)IS\+?(?P<n>NUM)|\+(?P<n_>NUM)"),
    ("table_damage", r"(?:табличный урон|урон(?: по таблице)?|(?:table )?damage)IS(?P<n>NUM)"),
    ("magazine", r"(?:обойма|магазин|magazine|clip)IS(?:на |of )?(?P<n>[1-9]\d{0,3})(?: (?:патрон\w*|rounds))?"
                 r"|(?P<n_>[1-9]\d{0,3}) патрон\w*"),
    ("automatic", r"автоматическ\w+|(?:стреляет |может стрелять )очередями|очередь|automatic|(?:can fire )?bursts?"),
    ("claws", r"(?:ранит )?(?:как )?(?:когти|клыки)|claws|fangs"),
    ("wounds", r"(?:(?:GIVES|оставляет|leaves) )?(?:WOUND|HARM)"),
    ("damage", r"(?:GIVES|(?P<gets>GETS)) (?P<amount>AMOUNT) POINTS(?:HARM|WOUND)"
               r"|(?P<amount_>AMOUNT) (?:урона|damage)"
               r"|GIVES (?:HARM|WOUND)EQUAL (?P<rating>TERMS)"),
    ("heal", r"(?:лечит|лечите|исцеля\w+|залечива\w+|снима\w+|heals?|removes?) "
             r"(?P<amount>AMOUNT) POINTS(?:HARM|WOUND)"),
    ("drain", r"(?:выпива\w+|высасыва\w+|пьет|крадет|drains?|drinks?|steals?) (?P<amount>NUM) BLOOD"),
    ("gain", r"(?:GETS|GIVES|восстанавлива\w+|восполня\w+|restores?|regains?) \+?(?P<n>NUM) BLOOD"),
    ("lose", r"(?:теря\w+|loses?) (?P<n>NUM) BLOOD"),
    ("actions", r"(?:(?:GIVES|GETS) )?(?:(?:an |\+?(?P<n>NUM) )?(?:дополнительн\w+|extra|additional)|\+(?P<n_>NUM)) "
                r"(?:действи[еяй]|actions?)"),
    ("changes", r"(?:(?:GIVES|GETS) )?(?P<n>[+-]NUM) (?:к |на |to |on )?(?P<what>STAT|урона|damage)"
                r"|(?P<what_>STAT) (?P<n_>[+-]NUM)"),
    ("raises", r"(?:повыша\w+|увеличива\w+|raises?|increases?|boosts?) (?P<what>STAT) (?:на|by) (?P<n>NUM)"),
    ("lowers", r"(?:снижа\w+|понижа\w+|уменьша\w+|lowers?|reduces?) (?P<what>STAT) (?:на|by) (?P<n>NUM)"),
    ("stacks", r"складывается|суммируется|stacks"),
    ("being_targeted", r"BE(?:невидим\w*|invisible|unseen)"),
    *usual.CONDITIONS,
    ("remove", r"(?:снима\w+|убира\w+|removes?|ends?) (?:эффект )?(?P<name>TITLE)"),
    ("apply", r"(?:GIVES|GETS) (?:эффект )?(?P<name>TITLE)LEVEL"),
    ("ability", r"(?:навык|способность|ability|skill)IS(?P<name>TERMS)"),
    ("discipline", r"(?P<said>(?:дисциплина|требует(?:ся)?|discipline|requires)IS)?"
                   r"(?P<name>[^\W\d]+) (?P<n>[1-9]|[●•]+)"),
    ("rating", r"(?P<name>[^\W\d]+|стрельба из лука)"),
)  # fmt: skip
GRAMMAR = Grammar(_MACROS, _MARKS, _CORES)

_OWN_RULES = re.compile(
    r"\b(?:кров|вол[яию]\b|псв|вр\b|ран[аыуе]|вампир|смертн|торпор|жертв|приказ|подчин|сил[аыуе]\b|ловкост|выносл|интуиц"
    r"|blood|willpower|wound|vampire|mortal|torpor|victim|obey|strength|dexterity|stamina|intuition|soak|action|check)"
)


def is_a_rule(sentence: str) -> bool:
    return names_a_rule(sentence) or _OWN_RULES.search(normalised(sentence)) is not None


def opens_a_power(text: str) -> bool:
    """Whether brackets that start with this text are a power's: it is a price, or a usual discipline with a level."""
    words = normalised(text)
    name, _space, level = words.rpartition(" ")
    if discipline_key(name) in DISCIPLINES and re.fullmatch(r"[1-9]|[●•]+", level):
        return True
    return re.fullmatch(r"\d{1,4} (?:вр|крови|псв|blood|willpower)|(?:вр|кровь|blood): ?\d{1,4}", words) is not None
