"""Calendars to test with."""

from hexnb.world.calendar_text import GREGORIAN, rows_of_text

VALE = [
    {"kind": "start", "name": "Two 9 Thaw 411 AF"},
    {"kind": "month", "name": "Thaw", "days": 10, "season": "spring"},
    {"kind": "feast", "name": "Midyear"},
    {"kind": "feast", "name": "Leapfeast", "leap": "4"},
    {"kind": "month", "name": "Long Frost", "days": 12, "season": "winter from 3"},
    *({"kind": "weekday", "name": name} for name in ("One", "Two", "Three")),
    {"kind": "moon", "name": "Luna", "days": 8, "phase": "new"},
    {"kind": "moon", "name": "Ember", "days": 12.5, "phase": "full"},
]


def gregorian(today):
    return rows_of_text(GREGORIAN._replace(today=today), 1)
