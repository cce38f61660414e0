"""Opening a cast of 400 with 200 fights behind it, and writing one more fight back."""

import statistics
import time
from random import Random

from msgspec.structs import replace

from tests.casts import PISTOL, RULES, add, vampire, wound
from tests.libraries import do
from tracker.campaign.cast import cast_of
from tracker.campaign.edits import with_edit, with_members
from tracker.campaign.fights import with_result, with_started
from tracker.campaign.file import CampaignFile
from tracker.campaign.party import Lineup, party, start_fight
from tracker.campaign.preview import write_back_of
from tracker.engine.history import History
from tracker.engine.rounds import EndFight
from tracker.session import Session

CHARACTERS = 400
FIGHTS = 200
NIGHTS = 3


def fought(campaign, random):
    """Return an ended fight of two against three, in which everyone is hurt, spends blood and shoots."""
    names = random.sample([id_ for id_, one in party(RULES, campaign).fighters.items() if one.health > 1], 5)
    state = start_fight(RULES, campaign, "Fight", [Lineup("", names[:2]), Lineup("", names[2:])])
    session = Session(RULES, History(state))
    for name in names:
        wound(session, name, 1)
        add(session, name, "blood", -1)
        add(session, name, f"fired.{state.fighters[name].sheet.cards[0]}", 1)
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


def measure():
    file = large_campaign()
    random = Random(1)
    opens, previews, writes = [], [], []
    for _run in range(5):
        opens.append(cpu_seconds(lambda: cast_of(RULES, CampaignFile(RULES, file.path).content)))
        session = fought(file.content, random)
        file.begin(session.history.start)
        previews.append(cpu_seconds(lambda session=session: write_back_of(session, file.content)))
        writes.append(cpu_seconds(lambda session=session: file.write_back(session)))
    names = ("opening a cast", "previewing a write-back", "writing a fight back")
    return dict(zip(names, map(statistics.median, (opens, previews, writes)), strict=True)), file.path.stat().st_size


def benchmark(_gm, report):
    figures, size = measure()
    for name, seconds in figures.items():
        measured = f"{name}, {CHARACTERS} characters and {FIGHTS} fights"
        report(measured, f"{seconds:.2f} s of CPU", f"a file of {size / 2**20:.1f} MB", "1 s", seconds <= 1)
