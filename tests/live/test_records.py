"""Keeping classes, and the small rules of who may come in."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook import book
from rules_explorer.course.markbook.identity import checked_name
from rules_explorer.course.teacher.figures import dot_plot
from rules_explorer.live.attendee import Attendee
from rules_explorer.live.host import limits
from rules_explorer.live.locker import MOST_BYTES
from rules_explorer.live.network import Network
from rules_explorer.live.school import School
from rules_kernel import RulesError


def test_a_full_class_and_too_much_work_are_refused_aloud(tmp_path, monkeypatch):
    monkeypatch.setattr(book, "MOST_STUDENTS", 1)
    classroom = School(tmp_path).classroom
    ana, told = Attendee(classroom, classroom.entrance.join("Ana", "en", True)), []
    with pytest.raises(RulesError, match="The class is full"):
        classroom.entrance.join("Ben", "en", True)
    ana.line = type("Line", (), {"send": told.append})
    ana.store.keep({"large": "x" * MOST_BYTES})
    assert "not being saved" in told[-1]["notice"]


@pytest.mark.parametrize(
    ("room", "other"),
    [
        (("Wi-Fi", "192.168.1.23"), ("vEthernet (WSL)", "172.20.0.1")),
        (("Wi-Fi", "10.4.1.23"), ("Ethernet 3", "192.168.56.1")),
        (("en0", "192.168.1.23"), ("bridge100", "10.211.55.2")),
        (("en0", "172.20.10.3"), ("utun4", "10.8.0.6")),
        (("Ethernet", "192.168.1.23"), ("Ethernet 2", "10.8.0.6")),
        (("Ethernet", "10.4.1.23"), ("OpenVPN Data Channel Offload", "10.0.0.6")),
        (("無線", "192.168.1.23"), ("Connexion 2", "172.16.0.2")),
    ],
)
def test_the_code_has_the_rooms_address_and_not_a_tunnels(room, other, monkeypatch):
    adapters = {
        name: [
            SimpleNamespace(family=socket.AF_INET, address=address, netmask="255.255.255.0"),
            SimpleNamespace(family=psutil.AF_LINK, address="A4-83-E7-00-00-01"),
        ]
        for name, address in (other, room)
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    is_up = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: is_up)
    found = Network("0.0.0.0", 8800).addresses()
    assert found == [f"http://{room[1]}:8800", f"http://{other[1]}:8800"]


def test_an_allowance_grows_back(monkeypatch):
    allowance = limits.Allowance(3, 30)
    for now, granted in (100, 3), (109, 0), (111, 1), (1000, 3):
        monkeypatch.setattr(limits.time, "monotonic", lambda now=now: now)
        assert sum(allowance.take("Ana") for _try in range(5)) == granted
    assert allowance.take("Ben")


@pytest.mark.parametrize(
    ("typed", "name"), [("  Ana \n Lee ", "Ana Lee"), ("\u202eAna", "Ana"), ("علی\u200cرضا",) * 2]
)
def test_a_name_loses_only_what_cannot_be_seen(typed, name):
    assert checked_name(typed) == name


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.floats(-1e18, 1e18) | st.integers(0, 400), min_size=1), st.booleans())
def test_every_guess_has_a_dot_on_the_plot(guesses, is_revealed):
    plot = dot_plot(find_lesson(3).questions[0], guesses, is_revealed)
    places = [float(dot.partition('"')[0]) for dot in plot.split('<circle cx="')[1:]]
    assert len(places) == len(guesses)
    assert all(0 <= place <= 40 for place in places)
