"""The usual conditions, and the ordinary wordings that all games share. `grammar` explains the tables."""

from tracker.importing.clauses.words import AMOUNT
from tracker.importing.clauses.written import Fields
from tracker.language import N_

# By their names in the sample libraries. Each game adds those that need its own numbers and effects.
USUAL: dict[str, Fields] = {
    N_("Shield"): {"absorbs": "damage"},
    N_("Dodge"): {"absorbs": "hits"},
    N_("Stunned"): {"forbids": ("acting",)},
    N_("Rooted"): {"forbids": ("moving",)},
    N_("Guarded"): {"guards": True},
    N_("Marked"): {"modifiers": {"vulnerability": 1}},
    N_("Smoke"): {"only": "distant", "forbids": ("being_targeted",)},
}

MACROS = {
    "AMOUNT": AMOUNT,
    "NUM": r"\d{1,4}",
    "ROUND": r"ход(?:а|у|е|ов)?|раунд(?:а|у|е|ов)?|rounds?|turns?",
    "FIGHT": r"бо[йяю]|сражени[ея]|схватк[уи]|битв[уы]|сцен[уы]|fight|combat|battle|encounter|scene",
    "ITS": r"(?:своего|его|ее|их|вашего|its|their|your|his|her|the) ",
    "POINTS": r"(?:(?:ед\.?|единиц\w?|очк\w+|очко|уров\w+|points? of|levels? of) )?",
    "HARM": r"урон[ау]?|повреждени[йя]|damage|dmg",
    "ATTACK": r"атак(?:а|и|у|е|ой|ам|ами|ах)?|удар(?:а|ы|у|ов|ам)?|попадани[еяй]|attacks?|hits?|blows?|strikes?",
    "ALL": r"(?:(?:все[хм]?|весь|всего|люб\w+|кажд\w+|all|any|every|each) )?",
    "GETS": r"получа\w+|получи\w+|обретает|takes?|gains?|gets?|suffers?|receives?|ha(?:s|ve)",
    "GIVES": r"нанос(?:ит|ите|я)|нанесите|нанести|причиняет|накладыва\w+|да[ею]те?|давая|дарует|добавля\w+|вызыва\w+"
    r"|deal(?:s|ing)?|inflict(?:s|ing)?|does|gives?|grants?|adds?|appl(?:y|ies)|causes?",
    "CANNOT": r"не (?:может|могут|можете|сможет|способ\w+)|нельзя|лишается возможности|теряет возможность"
    r"|cannot|can't|can not|may not|(?:is|are) unable to",
    "BE": r"(?:(?:is|are|becomes?|становится|становитесь|будет) )?",
    "USED": r"(?:(?:(?:можно|может быть) )?(?:использ|примен|разыгр|сыгра|сраб)\w+ |(?:can be used|usable|use) )?"
    r"(?:не (?:чаще|более|больше)(?: чем)? |только |лишь |only |at most |up to )?",
    "IS": r" ?[-:=]? ?",
}

# "lasts" is "this", "next" (to the end of the next round), "later" (in the next round), "fight", or a count of rounds.
DURATIONS = (
    ("lasts", "fight", r"до (?:конца|окончания) (?:этого )?FIGHT|на весь FIGHT"
                       r"|(?:until the end|for the rest) of (?:the |this )?FIGHT"),
    ("lasts", "next", r"до (?:конца|окончания) ITS?следующего ROUND|(?:в этом и следующем|на этот и следующий) ROUND"
                      r"|(?:lasts )?(?:until|till) (?:the )?end of ITS?next ROUND"),
    ("lasts", "this", r"до (?:конца|окончания) (?:этого |текущего )?ROUND|(?:в|на) (?:этом|этот|текущ\w+) (?:же )?ROUND"
                      r"|до (?:начала )?ITS?следующего ROUND|until (?:the start of )?ITS?next ROUND"
                      r"|(?:(?:until|till) (?:the )?end|for the rest) of (?:the |this )?ROUND|(?:for )?this ROUND"),
    ("lasts", "next", r"(?:(?<=пропускает )|(?<=skips ))(?:свой |ITS)?(?:следующий |next )?(?:ход|turn)"),
    ("lasts", "later", r"(?:в|на) (?:сво\w+ )?следующ\w+ ROUND|(?:(?:on|in|during|for) )?ITS?next ROUND"),
    ("lasts", "#", r"(?:на|в течение|на протяжении|длится|действует|держится|длительностьIS|for|lasts(?: for)?"
                   r"|durationIS) ?(?:the )?(?:следующи[ех] |next )?(?:(?P<n>[1-9]\d{0,2}) |a )?ROUND"
                   r"|следующие (?:1 )?ROUND"),
    ("lasts", "#", r"(?:из (?:следующих|ближайших)|следующие|ближайшие|(?:и )?держится не дольше)"
                   r" (?P<n>[1-9]\d{0,2}) ROUND"),
)  # fmt: skip
MOMENTS = (
    ("when", "upkeep", r"в начале (?:каждого )?ITS?ROUND|в начале каждого(?= \W)|(?<!конце )кажд\w+ ROUND"
                       r"|at the (?:start|beginning) of (?:each |every |a )?(?:of )?ITS?ROUND"
                       r"|(?<!of )(?:each|every) ROUND"),
    ("when", "round_end", r"в конце (?:каждого )?ITS?ROUND|at the end of (?:each |every |a )?(?:of )?ITS?ROUND"),
    ("when", "falls", r"при (?:гибели|смерти|уничтожении|потере сознания)|погибая|умирая|после (?:гибели|смерти)"
                      r"|когда (?:вы )?(?:погиба|умира|пада)\w+(?: без сознания)?(?=,)|когда (?:вы )?теря\w+ сознание"
                      r"|(?:up)?on death|when (?:it |you )?(?:dies?|falls?(?: unconscious)?|(?:is )?destroyed)"),
    ("when", "hits", r"при (?:каждом )?попадании(?: атакой)?(?=.)|при нанесении урона"
                     r"|(?:(?:каждый|всякий) раз,? )?когда (?:вы )?(?:наносите? урон|попадаете?)(?=,)"
                     r"|when(?:ever)? (?:you|it) (?:hits?|deals? damage)|on a hit(?=,)"),
)  # fmt: skip
LIMITS = (
    ("cooldown", r"(?:перезарядка|откат|кд|cooldown|recharge)IS(?:of )?(?P<n>NUM)(?: ROUND)?"),
    ("per_fight", r"USED(?:(?P<n>NUM) )?(?:раза?|times?|uses?) (?:в|за|a|per) FIGHT"),
    ("per_round", r"USED(?:(?P<n>NUM) )?(?:раза?|times?|uses?) (?:в|за|a|per) ROUND"),
)
# The kind of each core is the name of a usual condition, or a ban.
CONDITIONS = (
    ("Stunned", r"оглуша\w+|ошеломля\w+|парализу\w+|BE(?:оглушен|парализован|ошеломлен)\w?|stuns?|stunning|BEstunned"
                r"|пропускает|skips|(?:GIVES|GETS) оглушение|CANNOT (?:действовать|разыгрывать карты|act|play cards)"),
    ("Rooted", r"обездвижива\w+|BEобездвижен\w?|(?:roots?|immobili[sz]es?|BE(?:rooted|immobili[sz]ed))(?: in place)?"
               r"|CANNOT (?:перемещаться|двигаться|передвигаться|переместиться|покинуть зону|move)"),
    ("attacking", r"CANNOT (?:атаковать|attack)|обезоружива\w+|disarms?"),
    ("being_targeted", r"CANNOT (?:быть выбран\w?|выбрать|выбирать|стать|быть) (?:целью|в качестве цели)(?: ATTACK)?"
                       r"|CANNOT be targeted(?: by attacks)?|BEuntargetable"),
    ("Shield", r"(?:(?:GIVES|GETS|созда\w+|ставит|окружа\w+|накрыва\w+|creates?) )?(?:an? )?"
               r"(?:(?:щит|барьер)(?:ом)?|shield|barrier),? "
               r"(?:поглощающи[йм] |который поглощает |на |прочностью |that absorbs |absorbing |of |for )?"
               r"(?:до |следующие |up to |the next )?(?P<amount>AMOUNT)(?: POINTS(?:HARM|оз|hp|единиц\w?))?"
               r"|(?:GIVES|GETS) (?:an? )?(?P<amount_>AMOUNT)(?:-point)? POINTS(?:щита|shield)"),
    ("block", r"(?:блокиру\w+|поглоща\w+|blocks?|absorbs?) (?:до |следующие |первые |up to |the next |the first )?"
              r"(?P<amount>AMOUNT) POINTS(?:входящего |получаемого |incoming )?HARM"),
    ("Dodge", r"(?:избега\w+|уклоня\w+ от|уворачива\w+ от|игнориру\w+|dodges?|avoids?|evades?) (?:the )?"
              r"(?=перв|следу|ближай|first|next|\d)(?:перв\w+ |следующ\w+ |ближайш\w+ |first |next )?"
              r"(?:(?P<amount>NUM) )?(?:направленн\w+ )?ATTACK"),
    ("Guarded", r"(?:принима\w+|перехватыва\w+|берет|перенаправля\w+) ALLATTACK(?:,? (?:направленные|нацеленные))?"
                r"|прикрыва\w+|guards?|(?:takes?|intercepts?|redirects?) ALLattacks(?: aimed| directed| meant)?"),
)  # fmt: skip
