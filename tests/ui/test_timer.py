"""The time to declare. Tests spend it by hand, on a length that real time cannot use up."""

import sys
import wave

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication

from ui.features.timer import chime
from ui.features.timer.countdown import Countdown, Dial
from ui.settings import remember

MINUTE = 60_000


@pytest.fixture
def beeps(monkeypatch):
    heard = []
    monkeypatch.setattr(chime, "ring", lambda: heard.append("beep"))
    return heard


@pytest.fixture
def countdown(gm, beeps):
    gm.load("masquerade")
    set_length(gm, "600")
    return gm.window.kept[Countdown]


def set_length(gm, seconds, *keys):
    gm.menu("Timer Settings…")
    gm.type(seconds)
    gm.press(*keys, "Return")


def dial(gm):
    return gm.window.findChild(Dial)


def test_it_is_ten_seconds_in_masquerade_alone_and_an_opened_fight_finds_it_paused(gm):
    assert not dial(gm).isVisible()
    gm.load("masquerade")
    assert dial(gm).isVisible()
    assert dial(gm).accessibleName() == "Timer: 10, paused"


def test_it_starts_anew_for_each_declaration_and_not_for_an_edit(gm, countdown):
    assert dial(gm).caption == "Rita"
    countdown.spend(5 * MINUTE)
    gm.press("D", "1", "Return")
    gm.click(gm.row("Lev"))
    assert countdown.left_ms <= 5 * MINUTE
    gm.press("P")
    assert dial(gm).caption == "Seamstress"
    assert countdown.left_ms > 9 * MINUTE


def test_it_stops_while_dice_are_asked(gm, countdown):
    gm.press("1", "Return", "P", "Space")
    assert not countdown.who
    gm.press("9", "Return")
    assert dial(gm).caption == "Kolya"


def test_a_key_or_a_click_pauses_it(gm, countdown):
    gm.press("W")
    left = countdown.left_ms
    countdown.spend(MINUTE)
    assert (countdown.left_ms, dial(gm).caption) == (left, "paused")
    gm.click(dial(gm))
    countdown.spend(MINUTE)
    assert countdown.left_ms <= left - MINUTE


def test_at_zero_it_turns_red_and_sounds_once_and_skips_nobody(gm, countdown, beeps, qtbot):
    before = gm.state
    countdown.spend(countdown.left_ms - 60)
    qtbot.waitUntil(lambda: countdown.is_up)
    countdown.spend(MINUTE)
    assert beeps == ["beep"]
    assert dial(gm).grab().toImage().pixelColor(8, 8) == gm.model.theme.colour("negative")
    assert gm.state is before
    gm.press("Shift+W")
    assert not countdown.is_up


def test_it_can_be_off_for_the_gms_sides(gm, countdown):
    set_length(gm, "600", "Tab", "Space")
    assert countdown.who == gm["Rita"].id
    gm.press("P")
    assert not countdown.who


def test_a_length_of_0_takes_it_away_and_is_remembered(gm, countdown):
    set_length(gm, "0")
    gm.start()
    gm.load("masquerade")
    assert not dial(gm).isVisible()


def test_a_damaged_setting_gives_ten_seconds(gm):
    remember("timer/seconds", "soon")
    gm.start()
    assert gm.window.kept[Countdown].seconds == 10


def test_it_runs_on_through_a_change_of_theme(gm, countdown, beeps):
    gm.click(gm.row("Seamstress"))
    countdown.spend(5 * MINUTE)
    gm.menu("Light Theme")
    assert dial(gm).caption == "Seamstress"
    countdown.spend(5 * MINUTE)
    assert beeps == ["beep"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows plays the sound itself")
@pytest.mark.parametrize("works", [True, False])
def test_the_sound_goes_to_the_first_player_that_works_or_else_the_system_beeps(qtbot, monkeypatch, tmp_path, works):
    heard, copy = [], tmp_path / "heard.wav"
    for name, script in (("paplay", "exit 1"), ("aplay", f'/bin/cp "$1" "{copy}"' if works else "exit 1")):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(QApplication, "beep", lambda: heard.append("beep"))
    chime.ring()
    qtbot.waitUntil(lambda: not QApplication.instance().findChildren(QProcess))
    assert (heard, copy.exists()) == ([] if works else ["beep"], works)
    if works:
        with wave.open(str(copy)) as sound:
            assert sound.getnframes() / sound.getframerate() == pytest.approx(0.6)
