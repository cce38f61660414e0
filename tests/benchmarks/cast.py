"""Opening a cast of 400 with 200 fights behind it, and writing one more fight back."""

import statistics
import time
from collections import defaultdict
from random import Random

from msgspec.structs import replace

from tests.cast_gm import edit
from tests.casts import PISTOL, RULES, add, vampire, wound
from tests.libraries import do
from tracker.campaign.edits import with_edit, with_members
from tracker.campaign.fights import with_result, with_started
from tracker.campaign.file import CampaignFile
from tracker.campaign.party import Lineup, party, start_fight
from tracker.engine.history import History
from tracker.engine.rounds import EndFight
from tracker.importing.cast_import import changes_from
from tracker.importing.export import roster_csv
from tracker.importing.sources import open_text
from tracker.session import Session
from ui.features.files import menu as files

CHARACTERS = 400
FIGHTS = 200
NIGHTS = 3


def fought(campaign, random, ended=True):
    """Return a fight of two against three, in which everyone is hurt, spends blood and shoots."""
    names = random.sample([id_ for id_, one in party(RULES, campaign).fighters.items() if one.health > 1], 5)
    state = start_fight(RULES, campaign, "Fight", [Lineup("", names[:2]), Lineup("", names[2:])])
    session = Session(RULES, History(state))
    for name in names:
        wound(session, name, 1)
        add(session, name, "blood", -1)
        add(session, name, f"fired.{state.fighters[name].sheet.cards[0]}", 1)
    if ended:
        do(session, EndFight())
    return session


def large_campaign():
    """Return the file of a cast in which everyone has a certificate, and pays blood for each night."""
    random = Random(0)
    file = CampaignFile.new(RULES, "Three nights")
    cards = {f"c{number}": replace(PISTOL, id=f"c{number}", number=str(number)) for number in range(CHARACTERS)}
    people = []
    for number, card in enumerate(cards):
        one = vampire(f"Kindred {number}")
        columns = {"Player": f"Player {number}", "Clan": f"Clan {number % 7}"}
        people.append(replace(one, columns=columns, sheet=replace(one.sheet, cards=(card,))))
    campaign = with_members(RULES, file.content, people, cards, "import")
    for number in range(1, FIGHTS + 1):
        session = fought(campaign, random)
        campaign = with_result(with_started(RULES, campaign, session.state), session)
        if number % (FIGHTS // NIGHTS) == 0:
            state = party(RULES, campaign)
            poorer = {id_: replace(one, blood=max(0, one.blood - 1)) for id_, one in state.fighters.items()}
            campaign = with_edit(RULES, campaign, replace(state, fighters=poorer), "time", nights=1)
    file.change(lambda _empty: campaign)
    return file


def cpu_seconds(act):
    started = time.process_time()
    act()
    return time.process_time() - started


def measure(gm):
    """Time the GM's own steps in the window, each until it is painted."""
    file = large_campaign()
    random = Random(1)
    gm.load("masquerade")
    times = defaultdict(list)

    def timed(name, act):
        def painted():
            act()
            (gm.dialog() or gm.window).repaint()

        times[name].append(cpu_seconds(painted))

    def write_back():
        gm.press("Ctrl+E")
        gm.click(gm.button("Write back"))

    for run in range(5):
        timed("opening the cast", lambda: gm.press("Ctrl+M"))
        page = gm.dialog().page
        assert len(page.view.rows.ids) == CHARACTERS
        timed("a letter of a search", lambda: gm.type("7"))
        gm.press("Escape")
        timed("editing a cell", lambda page=page, run=run: edit(gm, page, "Kindred 1", "Clan", f"New {run}"))
        gm.press("Escape")
        file.refresh()
        session = fought(file.content, random, ended=False)
        file.begin(session.history.start)
        files.begin(gm.window, session)
        gm.settle()
        timed("ending a fight and writing it back", write_back)
        file.refresh()
        assert file.holds(session)
    return {name: statistics.median(each) for name, each in times.items()}, file


def benchmark(gm, report):
    figures, file = measure(gm)
    source = open_text(RULES, roster_csv(RULES, party(RULES, file.content)).decode("utf-8-sig"))
    figures["comparing its sheet"] = cpu_seconds(lambda: changes_from(RULES, file.content, source))
    size = f"a file of {file.path.stat().st_size / 2**20:.1f} MB"
    for name, seconds in figures.items():
        report(
            f"{name}, {CHARACTERS} characters and {FIGHTS} fights", f"{seconds:.2f} s of CPU", size, "1 s", seconds <= 1
        )
