"""A small bestiary, and a campaign that has it."""

from tests.worlds import make_game

CREATURES = [
    {"name": "Bandit", "hp": "1d8", "xp": 10, "treasure": "3 sp each", "Attack": "sword 1d8"},
    {"name": "War dog", "hp": 6, "xp": 20, "seen_as": "a lean hound", "notes": "**Loyal**"},
    {"name": "Dog", "hp": 2},
    {"name": "Wolf", "HD": "2+2", "xp": 25, "No. Appearing": "1d4 (3d6)"},
    {"name": "Ghost"},
    {"name": "Troll", "hp": "30 (6d8 + 3)", "xp": "1,800", "treasure": "2d6x10 gp, [hoard]"},
]
HOARD = [{"table": "hoard", "roll": "1-6", "result": "a tin crown, bent"}]


def with_bestiary(make=make_game, **options):
    return make(creatures=CREATURES, tables=HOARD + options.pop("tables", []), **options)


def numbers(game):
    return {group.name: group.number for group in game.open_encounter.creatures}


def hp(game):
    return [each.hp for each in game.open_encounter.individuals]
