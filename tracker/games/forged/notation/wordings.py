"""The ordinary wordings of Forged's clauses, in Russian and English. `tracker.importing.clauses.grammar` explains."""

from tracker.importing.clauses import usual
from tracker.importing.clauses.grammar import Grammar

UP = r"повыш\w+|увелич\w+|усилива\w+|возраста\w+|raises?|increase[sd]?"
DOWN = r"сниж\w+|сниз\w+|уменьш\w+|пониж\w+|ослабля\w+|reduce[sd]?|lowers?|decrease[sd]?"
LESS = r"меньше|дешевле|less|fewer"
LOSES = r"теря\w+|потеряет|лиша\w+|отнима\w+|loses?"

_MACROS = usual.MACROS | {
    "UP": UP,
    "DOWN": DOWN,
    "LOSES": LOSES,
    "CHANGES": r"(?:(?:is|are) )?(?:UP|DOWN)",
    "MORE": rf"больше|дороже|дальше|more|{LESS}",
    "EXTRA": r"дополнительн\w+|еще|extra|additional|bonus",
    "BY": r"на|by",
    "HEALTH": r"оз|хп|hp|здоровь[яе]|health|hit points?",
    "HEAT": r"перегрев[ау]?|overheat",
    "ACTIONS": r"од|ap|очк\w+ действи[яй]|action points?",
    "ZONES": r"зон[аыу]?|шаг(?:а|ов)?|zones?|steps?",
    "PREP": r"(?:(?:по|на|у|со?|для|против|to|on|of|from|at|for|against) )?",
    "PICKED": r"(?:(?:1|выбранн\w+|указанн\w+|люб\w+|друг\w+|эт\w\w|той же) ){0,2}",
    "ARTICLE": r"(?:(?:the|an?|1|any|that|another) )?(?:(?:single|chosen|selected|same) )?",
    "WHOM": r"цел[иь]|противник[ау]?|враг[ау]?|союзник[ау]?|персонаж[ау]|существ[оау]|жертв[аыеу]",
    "WHO": r"(?:target|enemy|foe|ally|opponent|creature)(?:'s)?",
    "OUT": r"бессознательн\w+|потерявш\w+ сознание",
    "WHERE": r"(?:(?:находящ\w+|стоящ\w+|кто находится|кто стоит|standing) )?(?:(?:во?|на|по|in|into|to|on|from) )?",
    "ZONE": r"зон[аеуы]|област[иь]|zone|area",
    "WHOSE": r"(?:(?:ко?|от|для|при|во?|to|from|on|with|against) )?ALL(?:ваш\w+ |сво\w+ |your )?",
    "TITLE": r"(?:(?! (?:и|а|но|или|and|or|but|then) )[^\d(),;:]){1,60}?",
    "WHEN": r"если|когда|пока|if|when|while",
    "THEY": r"(?:(?:у )?(?:цел[иь]|противника?|врага?|союзника?)|ARTICLEWHO) ",
    "HE": r"(?:у нее|у него|она?|ее|его|its?|they|their) ",
    "YOU": r"(?:(?:у )?(?:вы|вас|себе)|ваши?|свои|your?) ",
    "HALF": r"(?:(?:осталось|has|have|is|are) )?(?:(?:HEALTH) )?(?:THEY|YOU)?"
    r"(?:(?:пада\w+|опуска\w+|упал\w|falls?|drops?|is|are) )?(?:меньше|менее|ниже|below|under|less than) "
    r"(?:половины|50 ?%|half)(?: (?:of )?ITS?(?:максимальн\w+ |max(?:imum)? )?(?:HEALTH|максимума))?",
    "HOT": r"перегрет\w?|(?:есть|имеет) перегрев|(?:is|are) overheated|ha(?:s|ve) (?:any )?overheat",
    "ALOFT": r"(?:находится )?в воздухе|парит\w?|(?:is|are) (?:hovering|airborne|in the air)",
    "FAINT": r"без сознания|(?:is|are) unconscious",
    "INSTEAD": r"(?:заменяет|улучшенн\w+|улучшает|вместо|replaces|improved|upgraded|instead of) "
    r"(?:базов\w+ |the )?(?:basic |карт\w )?[«“\"]?",
    "CURES": r"восстан\w+|восполня\w+|леч\w+|исцеля\w+|чинит|ремонтирует|возвраща\w+|регенерирует"
    r"|heal(?:s|ing)?|restores?|repairs?|regains?|recovers?|regenerates?",
    "TAKESOFF": r"снима\w+|снимите|сбрасыва\w+|сбросьте|стравлива\w+|убира\w+|уберите|removes?|vents?|clears?|ends?",
    "DEALS": r"нанос[ия]т\w?|нанесет|deals?|do(?:es)?",
    "STRIKES": r"(?:бьет|ударяет|поражает|ранит|рубит|режет|колет|кусает|обжигает|удар|укус|выстрел|атака) на"
    r"|обрушивает|(?:hits?|strikes?|slash(?:es)?|stabs?|bites?|shoots?) for",
    "MOVE": r"(?:(?:позволяет|может|можете|lets|allows|can) )?(?:to )?"
    r"(?:переме[сщ]\w+|передви\w+|пройти|прыга\w+|прыгнуть|рывок|moves?|dash|jumps?|leaps?)",
}
_TESTS = {"Stunned": "(?:is )?(?:оглушен\\w?|stunned)", "Rooted": "(?:is )?(?:обездвижен\\w?|rooted)"}
_TESTS |= {"below_half": "HALF", "overheated": "HOT", "hovering": "ALOFT", "unconscious": "FAINT"}

# A slot that starts with "=" sets that field of the whole card.
_MARKS = (
    *(("test", f"target {key}", rf"WHEN (?:THEY|(?=HEALTH цели))(?:{words})") for key, words in _TESTS.items()),
    *(("test", f"it {key}", rf"WHEN HE(?:{words})") for key, words in _TESTS.items()),
    *(("test", f"self {key}", rf"WHEN YOU?(?:{words})") for key, words in _TESTS.items()),
    ("=replaces", "melee", r"INSTEAD(?:ближн\w+ атак\w|melee(?: attack)?)[»”\"]?"),
    ("=replaces", "ranged", r"INSTEAD(?:дальн\w+ атак\w|ranged(?: attack)?)[»”\"]?"),
    ("=replaces", "move", r"INSTEAD(?:перемещени\w|move(?:ment)?)[»”\"]?"),
    ("=replaces", "first_aid", r"INSTEAD(?:перв\w+ помощ\w|first aid)[»”\"]?"),
    ("=range", "#", r"(?:дальность|дистанция|дальн\.|range|на (?:дальност[иь]|дистанции|расстоянии)|at range|within)"
                    r"IS(?:до |up to |0 ?- ?)?(?P<n>NUM)(?: ZONES)?(?!,\d)"),
    ("=pierces", "1", r"(?:(?:этот )?урон |(?:эта )?атака |this attack |this damage )?(?:игнориру\w+|пробива\w+|сквозь"
                      r"|минуя|ignor(?:es?|ing)|pierc(?:es?|ing)|bypass(?:es)?) (?:всю |all |the target's )?"
                      r"(?:броню(?: цели)?|armou?r)|без учета брони|в обход брони|броня не учитывается"),
    ("=granted", "1", r"(?:доступн\w )?только во? \w+ (?:стадии|режиме|форме)"
                      r"|only in (?:the )?\w+ (?:stage|mode|form)"),
    ("=self", "1", r"(?:(?:применяется|действует|можно применять) )?только на себя|self[- ]only|target: self"),
    ("=target", "1", r"(?:можно (?:применять|применить|использовать)|применяется) на (?:других|союзник\w+|любую цель)"
                     r"(?: в (?:своей|вашей|той же) зоне)?"
                     r"|(?:can|may) be used on (?:others|an ally|allies|anyone)"),
    ("=area", "1", r"^(?:по площади|по области|area(?: of effect)?|aoe)$"),
    ("=pursuit", "1", r"(?:может быть использован\w?|можно использовать|может использоваться|подходит)"
                      r" для преследования(?: конкретной| выбранной)?(?: цели)?"
                      r"|(?:can|may) be used to (?:pursue|chase) a (?:\w+ )?target"),
    ("=spread", "1", r"(?:(?:удары|их|которые) )?(?:можно|могут быть) (?:распредел|раздел)\w+ (?:между|по) "
                     r"(?:разны\w+ |нескольки\w+ )?цел\w+|цели (?:для них )?(?:выбираются|можно выб\w+|могут быть)"
                     r" (?:как угодно|свободно|разны\w+|любы\w+)|(?:which )?(?:can|may) be (?:split|divided|spread) "
                     r"(?:between|among) (?:different |several )?targets"),
    ("=strikes", "#", r"(?:(?:делает|совершает|проводит|makes?) )?(?P<n>NUM) (?:удар\w*|атак\w?|выстрел\w*|strikes"
                      r"|attacks|hits|shots),? (?:по|of|for|dealing)(?= \d| [dдк]\d)"),
    ("=strikes", "#", r"(?:бьет|атакует|стреляет|strikes?|attacks?|hits?) (?P<n>NUM) (?:раза|times)(?:,? по| for)?"),
    ("=strikes", "#", r"(?P<n>NUM) (?:раза|times)$"),
    ("=strikes", "#", r"^(?P<n>NUM) раза(?= нанос)"),
    *((f"={key}", "#", words) for key, words in usual.LIMITS),
    ("when", "upkeep", r"(?:кто )?начина\w+ ITS?ход|(?:who |that )?starts? (?:a |ITS)ROUND"),
    ("when", "round_end", r"(?:кто )?заканчива\w+ ITS?ход|(?:who |that )?ends? (?:a |ITS)ROUND"),
    *usual.DURATIONS,
    *usual.MOMENTS,
    ("when", "attacked", r"(?:(?:вы|вас|себе|его|ее) )?(?:атакуют|бьют)(?: вас| себе)?|при получении удара"
                         r"|(?:you are |it is )?attacked"),
    ("attacker", "1", r"(?:кажд\w+ |любой )?(?:атаковавш|атакующ|ударивш|напада[вю][шщ])\w+(?: вас| себе| его| ее)?"
                      r"|обидчику?|(?:тот|любой|каждый),? кто (?:атакует|бьет|ударит)(?: вас| себе)?"
                      r"|PREPARTICLEattackers?"
                      r"|(?:anyone |whoever )?(?:who |that )?(?:attacks|hits) you"),
    ("if", "1", r"если|когда|всякий раз,? когда|if|when(?:ever)?"),
    ("only", "close", r"в ближнем бою|ближнего боя|вблизи|in melee"),
    ("only", "distant", r"в дальнем бою|дальнего боя"),
    ("uses", "#", r"(?:(?:от|на|к|для|on|to|for) )?(?:ваш\w+ |сво\w+ |ITS)?(?:перв\w+|следующ\w+|ближайш\w+|first|next)"
                  r" (?:(?P<n>[1-9]) )?ATTACK"),
    ("uses", "#", r"(?:(?:от|на|for) )?(?P<n>[1-9]) ATTACK"),
    ("attacks", "close", r"WHOSE(?:ближн\w+|melee) (?:атак\w*|attacks?)"),
    ("attacks", "distant", r"WHOSE(?:дальн\w+|ranged) (?:атак\w*|attacks?)"),
    ("attacks", "all", r"WHOSE(?:атак(?:и|е|ам|ах)?|attacks)"),
    ("", "", r"(?<=зоне, )включая (?:своих|союзников)|(?<=zone, )(?:allies included|including allies)"
             r"|по вашему выбору(?=$)|you would take"),
    ("radius", "1", r"и (?:во? )?(?:всех )?соседних(?: зонах)?|and (?:in )?(?:all )?(?:the )?"
                    r"(?:adjacent|neighbou?ring) (?:zones|ones)"),
    ("radius", "#", r"в радиусе (?P<n>NUM)(?: ZONES)?"),
    ("crowd", "enemies", r"PREP(?:все[мх]? )?(?:враг|противник)(?:и|ам|ов)|PREPкажд\w+ (?:враг|противник)[ау]?"
                         r"|PREP(?:(?:all )?(?:enemies|foes)|(?:each|every) (?:enemy|foe))"),
    ("crowd", "allies", r"PREP(?:все[мх]? )?союзник(?:и|ам|ов)|PREPкажд\w+ союзник[ау]?"
                        r"|PREP(?:(?:all )?allies|(?:each|every) ally)"),
    ("crowd", "all", r"PREP(?:все[мх]?|каждый|каждому)(?: остальны[емх])?"
                     r"(?: (?:цел|персонаж|существ|бойц)\w+)?(?! оз| \w+ы[ех] )"
                     r"|PREP(?:everyone(?: else)?|everybody|anyone|all (?:targets|creatures)|each target|all(?= in))"
                     r"|по (?:площади|области)|in an area"),
    ("where", "own", r"WHERE(?:сво\w+|ваш\w+|той же|этой же|1|your|its own|its|the same) ZONE(?: с (?:собой|вами|ним))"
                     r"|WHERE(?:сво\w+|ваш\w+|той же|этой же|your|its own|its|the same) ZONE"
                     r"|в своей(?= \W)|in your(?: own)?(?= \W)|вокруг(?: себя)?|рядом(?: с собой)?|к себе"
                     r"|around you|(?:to|towards?) you"),
    ("where", "its", r"WHERE(?:его|ее) ZONE"),
    ("where", "next", r"WHERE(?:соседн\w+|(?:an?|the) (?:adjacent|neighbou?ring|next)) ZONE"),
    ("where", "target", r"WHERE(?:зон[еу] цели|целевой зоне|the target(?:'s)? ZONE)"),
    ("where", "chosen", r"WHERE(?:выбранн\w+|указанн\w+|(?:the|a) (?:chosen|selected)) ZONE|(?:в|in) (?:1|a) ZONE"),
    ("where", "any", r"WHERE(?:(?:эт\w+|the|this|that|a) )?(?<!\d )ZONE|(?:в|in) (?:ней|it)|там|there"),
    ("outward", "1", r"(?:и|или) из нее|(?:and|or) out of(?: it)?"),
    ("aim", "unconscious", r"PREP(?:OUT WHOM|WHOM без сознания|ARTICLEunconscious (?:WHO|fighter))"),
    ("aim", "target", r"PREP(?:себ[ея] или )?PICKEDWHOM(?: или себ[ея])?|PREP(?:yourself or )?ARTICLEWHO"),
    ("aim", "self", r"(?<!приходит )(?<!приводит )(?<!\bв )PREP(?:(?:самому )?себ[ея]|сама?|сво[йиюе]|пользовател[юья]"
                    r"|владел(?:ец|ьц[ау])|носител[ьюя]|персонаж|вы|ва[мс]|ваш[аи]?|(?:your|it|one)?self|your own|your?"
                    r"|(?:its |their )?own|(?:the |its )?user(?:'s)?)"),
    ("aim", "it", r"PREP(?:н?его|н?ее|н?ему|н?ей|н?их|н?им|она?|они|it|its|them|they|their|him|her)"),
    ("instead", "1", r"вместо этого|instead"),
    ("", "", r"взрывается(?=,| и )|explodes(?=,| and )"
             r"|прямо сейчас|right now|немедленно|сразу|также|то|в ответ|каждый|immediately|also|each|back(?= \W)"),
)  # fmt: skip

_STATS = {
    "armour": r"брон[яиюе]|armou?r",
    "ap": r"ACTIONS",
    "dice": r"куб(?:ик)?(?:а|у|ов|ы)?(?: урона| к урону)?|(?:damage )?(?:die|dice)",
    "range": r"дальност[иь]|range",
}
_CHANGES = (
    r"(?:(?:GETS|GIVES|имеет|броса\w+|rolls?) )?(?P<n>[+-] ?NUM) POINTS(?:EXTRA )?(?:к |to )?STAT",
    r"(?:(?:GETS|GIVES|LOSES|имеет|броса\w+|rolls?|восстанавливает) )?(?:an? )?(?:EXTRA )?(?:(?P<n>NUM) |(?<=extra )"
    r"|(?<=дополнительный )|(?<=дополнительное ))POINTS(?:EXTRA )?STAT",
    r"(?:(?:GETS|GIVES) )?STAT:? (?P<n>[+-]?NUM)",
    r"(?:CHANGES STAT|STAT CHANGES) BY (?P<n>NUM)",
    r"(?:GETS|имеет|броса\w+|rolls?) (?:на )?(?P<n>NUM) (?:STAT MORE|MORE STAT)",
)
_BY_MORE = r"(?:на )?(?P<n>AMOUNT) POINTS(?:HARM MORE|MORE HARM)"
_EXTRA_HARM = r"(?:(?:(?:an )?EXTRA |\+ ?)(?P<n>AMOUNT) POINTS|(?P<n_>AMOUNT) EXTRA )HARM"
_TAKEN = r"ALL(?:получаем\w+ HARM|входящ\w+ HARM|incoming damage|damage taken)"
_DEALT = r"(?:наносим\w+ )?HARM(?: dealt)?"

# The kind of a core that starts with "+" is a modifier.
_CORES = (
    ("damage", r"(?:(?:GIVES|GETS|STRIKES) )?(?:по )?(?P<amount>AMOUNT) POINTSHARM"),
    ("damage", r"(?:GIVES )?HARMIS(?P<amount>AMOUNT)"),
    ("damage", r"(?:наносит|deals?) (?P<amount>\d*[dдк]\d+)"),
    ("instead", r"(?:или|or) (?:GIVES )?(?P<amount>AMOUNT)(?: HARM)?"),
    ("heat damage", r"GIVES (?:HARM,? (?:равный|в размере|equal to) (?:своему |вашему |своего )?(?:текущ\w+ "
                    r"|current )?HEAT)"),
    ("same damage", r"GIVES (?:столько же HARM|(?:as|that) much damage|the same amount of damage)"),
    ("same heal", r"CURES (?:на )?(?:столько же(?: HEALTH)?|(?:for )?(?:as much|that much|as many|the same amount)"
                  r"(?:(?: of)? HEALTH)?|(?:HEALTH,? )?(?:в размере|на величину|равн\w+) нанесенно\w+ урон[ау]"
                  r"|столько(?: же)? HEALTH, сколько (?:нанес\w* урона|урона нанес\w*)"
                  r"|(?:HEALTH equal to|for) (?:the )?damage dealt)"),
    ("heal", r"(?:CURES )?(?:на |по |for )?(?P<amount>AMOUNT) POINTSHEALTH|\+ ?(?P<amount_>AMOUNT) HEALTH"),
    ("heal", r"(?:леч\w+|исцеля\w+|heals?|healing)IS(?<= )(?:на |for )?(?P<amount>AMOUNT)"),
    ("wake", r"(?:прихо\w+ в (?:себя|сознание)|привод\w+ в (?:себя|сознание|чувство)|поднима\w+(?: на ноги)?"
             r"|wakes?(?: up)?|revives?|regains? consciousness)(?: (?:с половиной|with half|at half)(?: of)? HEALTH)?"),
    ("clear", r"(?:TAKESOFF|LOSES) (?:весь|all(?: of)?) (?:накопленный )?HEAT|(?:обнуляет|полностью TAKESOFF) HEAT"),
    ("cool", r"(?:DOWN HEAT|HEAT DOWN) BY (?P<n>NUM)|(?:TAKESOFF|LOSES) (?:до |up to )?(?P<n_>NUM) POINTSHEAT"),
    ("overheat", r"(?:(?:GIVES|GETS) )?(?:(?P<n>[+-]?NUM) POINTS(?:к )?HEAT|HEAT(?: ?:)? ?(?P<n_>[+-]?NUM))"),
    ("overheat", r"(?:UP HEAT|HEAT UP|перегрева\w+|overheats?) BY (?P<n>NUM)"),
    ("heat cost", r"(?:требует и )?(?:тратит|потратьте|расходует|стоит|стоимость:|цена:"
                  r"|(?:requires and )?(?:spends?|consumes?)|costs?)"
                  r" (?P<n>NUM) POINTSHEAT"),
    ("trauma", r"(?:(?:GIVES|GETS) )?(?:1 |an? )?(?P<weight>легк|тяжел|light|heavy)\w* (?:травм[ау]|trauma)"
               r"(?: [«“\"](?P<name>[^»”\"]{1,60})[»”\"])?"),
    ("pull", r"притягива\w+|подтягива\w+|pulls?(?: in| into| closer)?|drags?"),
    ("push", r"(?:отбрасыва\w+|отталкива\w+|выталкива\w+|толка\w+|отлета\w+|отшвырива\w+"
             r"|(?:push(?:es)?|knocks?|shoves?)(?: away| back)?)"
             r"(?: (?:на )?1 ZONES(?: away)?)?"),
    ("charge", r"(?:(?:делает|совершает) )?рывок к|(?:перемещается|бросается|прыгает|телепортируется) к|charges?"),
    ("steps", r"MOVE(?: (?:на |до |на расстояние до |up to )?(?P<n>NUM) ZONES)?"),
    ("summon", r"(?:призыва\w+|созда\w+|ставит|устанавлива\w+|разворачива\w+|вызыва\w+|summons?|deploys?|creates?) "
               r"(?:an? |1 )?(?P<name>TITLE) \((?P<sheet>[^()]{1,60})\)"),
    ("summon", r"(?:призыва\w+|summons?) (?:an? |1 )?(?P<name>TITLE)"),
    *usual.CONDITIONS,
    ("Dodge", r"избега\w+|уклоня\w+|уворачива\w+|dodges?|avoids?|evades?"),
    ("Guarded", r"(?:принима\w+|перехватыва\w+|берет|перенаправля\w+|takes?|intercepts?|redirects?)"
                r"(?:,? (?:направленные|нацеленные|aimed|directed|meant))?"),
    ("impossible", r"(?:are )?(?:невозможны|запрещены|impossible)"),
    *((f"+{key}", change.replace("STAT", f"(?:{words})")) for key, words in _STATS.items() for change in _CHANGES),
    ("+armour", r"LOSES (?P<all>броню|armou?r)"),
    ("+vulnerability", rf"(?:получа\w+|takes?|suffers?) {_BY_MORE}"),
    ("+vulnerability", rf"(?:получа\w+|takes?) {_EXTRA_HARM}"),
    ("+vulnerability", rf"(?:CHANGES {_TAKEN}|{_TAKEN} CHANGES) BY (?P<n>NUM)"),
    ("+damage", rf"DEALS {_BY_MORE}"),
    ("+damage", f"DEALS {_EXTRA_HARM}"),
    ("+damage", r"(?:(?:GETS|GIVES) )?(?P<n>[+-]NUM) (?:к урону|(?:to )?damage)"),
    ("+damage", rf"(?:CHANGES {_DEALT}|{_DEALT} CHANGES) BY (?P<n>NUM)"),
    ("+move_cost", r"(?:перемещени\w|движение|moving|movement|moves?) (?:сто[ия]т|costs?) (?:на )?(?P<n>NUM) "
                   r"(?:ACTIONS MORE|(?:MORE|EXTRA) ACTIONS)"),
    ("+steps", r"MOVE (?:на )?(?P<n>NUM) (?:ZONES (?:MORE|further|farther)|(?:MORE|EXTRA) ZONES)"),
    ("label", r"заража\w+ \w+|поража\w+ (?:ядом|ржавчиной)|"
              r"помеча\w+|замедля\w+|ускоря\w+|отравля\w+|ослепля\w+|ослабля\w+|marks?|slows?|poisons?|blinds?"
              r"|weakens?|станови\w+ невидим\w+|becomes? invisible"),
    ("label", r"поджига\w+|воспламеня\w+|загора\w+|ignites?|sets? (?:on fire|ablaze|fire)"),
    ("smoke", r"(?:заволакива\w+|заполня\w+|окутыва\w+|накрыва\w+) дымом|(?:созда\w+|ставит) (?:дымовую завесу"
              r"|облако дыма|дым)|(?:fills?|covers?|is filled) with smoke"),
    ("label", r"(?:созда[ею]т|оставляет|заливает|покрывает|разливает|creates?|leaves?|covers?) TITLE"),
    ("grants", r"(?:открыва\w+|разблокирует|получает доступ к|(?:GETS|GIVES) карту|unlocks?) (?P<name>TITLE)"),
    ("remove", r"TAKESOFF (?:эффект )?(?P<name>TITLE)"),
    ("named", r"(?:GIVES|GETS) (?:эффект |состояние )?(?:(?P<n_>NUM) )?(?P<name>TITLE)(?: (?P<n>NUM))?"),
)  # fmt: skip

GRAMMAR = Grammar(_MACROS, _MARKS, _CORES)
