"""Each stock procedure as a designer would write it by hand, for one route on a map one hex wide.

Each gives a row for each trip, which begins: days, hungry, no fire, encounters, lost, rations.
"""

from random import random

EATERS, FIRE, TORCHES = 2, 3, 5
WATCHES = {"plains": 1, "forest": 2, "hills": 2, "swamp": 3}
LOST = {"plains": 0, "forest": 1, "hills": 1, "swamp": 2}
EVENT_MODIFIER = {"plains": 0, "forest": -1, "hills": -1, "swamp": -2}

CLASSIC = {"plains": (1, 1 / 6), "forest": (1.5, 2 / 6), "hills": (1.5, 2 / 6), "swamp": (2, 3 / 6)}
"""The cost of a hex, and the chance both of getting lost and of an encounter."""
DIFFICULTY = {"plains": 0, "forest": 1, "hills": 1, "swamp": 2}
FINE, INCLEMENT, EXTREME, CATASTROPHIC = range(4)
FIRST_BAD_FACES = {"spring": (5, 6), "summer": (5, 6), "autumn": (4, 6), "winter": (3, 5)}
"""Of Cairn's weather die: the first that is inclement, and the first that is worse."""
FIFTH_EDITION = {
    "plains": (False, 5, 15, False),
    "forest": (False, 15, 10, True),
    "hills": (False, 10, 15, False),
    "swamp": (True, 15, 10, True),
}
"""Whether the pace is slow, the DCs to navigate and to forage, and whether there are springs."""


def four_watch_loop(terrains, game, n):
    """The stock rules for this route alone, with every chance worked out beforehand."""
    lose = [LOST[terrain] / 6 for terrain in terrains for _ in range(WATCHES[terrain])]
    goal, start, rows = len(lose), (game.supplies["rations"], game.supplies["wood"], TORCHES), []
    for _ in range(n):
        rations, wood, torches = start
        done = encounters = lost = 0
        days, hungry, no_fire = 1, False, False
        while True:
            for _ in (0, 1, 2):
                chance = lose[done]
                if chance and random() < chance:
                    lost += 1
                else:
                    done += 1
                if random() < 1 / 6:
                    encounters += 1
                if random() < 1 / 6:
                    rations += 1
                if done == goal:
                    break
            if done == goal:
                break
            days += 1
            if random() < 2 / 6:
                encounters += 1
            rations -= EATERS
            if rations < 0:
                rations, hungry = 0, True
            wood -= FIRE
            if wood < 0:
                wood, torches = 0, torches + wood
                if torches < 0:
                    torches, no_fire = 0, True
        rows.append((days, hungry, no_fire, encounters, lost, rations, wood, torches))
    return rows


def three_watch_loop(terrains, game, n):
    """Likewise. On this map a veer is always blocked, which spares the loop any geography."""
    hard = [terrain != "plains" for terrain in terrains] + [False]
    meet = [(1 - EVENT_MODIFIER[terrain]) / 6 for terrain in ["plains", *terrains]]
    goal, start, rows = len(terrains), game.supplies["rations"], []
    for _ in range(n):
        done = encounters = hazards = lost = 0
        days, hungry, rations = 1, False, start
        while True:
            for travels in (True, True, False):
                if travels:
                    first = hard[done]
                    if (first or hard[done + 1]) and random() < 2 / 6:
                        lost += 1
                        done += not first
                    else:
                        done = min(goal, done + 2)
                event, chance = random(), meet[done]
                if event < chance:
                    encounters += 1
                elif event < chance + 1 / 6:
                    hazards += 1
                if done == goal:
                    break
            if done == goal:
                break
            days += 1
            rations -= EATERS
            if rations < 0:
                rations, hungry = 0, True
        rows.append((days, hungry, False, encounters, lost, rations, hazards))
    return rows


def classic_loop(terrains, game, n):
    cost, risk = zip(*(CLASSIC[terrain] for terrain in ["plains", *terrains]), strict=True)
    goal, start, rows = len(terrains), game.supplies["rations"], []
    for _ in range(n):
        done = encounters = lost = carried = travelled = 0
        days, hungry, rations = 1, False, start
        while True:
            if travelled == 6:
                travelled = 0
            else:
                travelled += 1
                if random() < risk[done + 1]:
                    lost, carried = lost + 1, 0
                else:
                    left = 4 + carried
                    while done < goal and cost[done + 1] <= left:
                        done += 1
                        left -= cost[done]
                    carried = left % cost[done]
                if random() < 1 / 6:
                    rations += int(random() * 6) + 1
            if random() < risk[done]:
                encounters += 1
            if done == goal:
                break
            days += 1
            rations -= EATERS
            if rations < 0:
                rations, hungry = 0, True
        rows.append((days, hungry, False, encounters, lost, rations))
    return rows


def cairn_loop(terrains, game, n):
    hard = [DIFFICULTY[terrain] for terrain in terrains]
    costs = [[3 + h, 3 + min(h + 1, 2), 4 + min(h + 1, 2)] for h in hard]
    faces = [FIRST_BAD_FACES[game.rules.season(day)] for day in range(1, 2000)]
    today = game.state.weather.text.split(":")[0]
    first = {"Inclement": INCLEMENT, "Extreme": EXTREME}.get(today, FINE)
    goal, start, rows = len(terrains), game.supplies["rations"], []
    for _ in range(n):
        done = encounters = lost = to_go = 0
        days, hungry, rations, weather = 1, False, start, first
        while True:
            for travels in (True, True, False):
                if travels and weather != CATASTROPHIC:
                    if not to_go and random() < 3 / 6:
                        lost += 1
                    else:
                        to_go = (to_go or costs[done][weather]) - 1
                        done += not to_go
                event = int(random() * 6)
                if event == 0:
                    encounters += 1
                elif event == 3:
                    rations -= 1
                elif event == 5:
                    rations += int(random() * 4) + 1
                if not travels:
                    rations -= EATERS
                if rations < 0:
                    rations, hungry = 0, True
                if done == goal:
                    break
            if done == goal:
                break
            face, (inclement, worse) = int(random() * 6) + 1, faces[days]
            days += 1
            if face >= worse:
                weather = CATASTROPHIC if weather >= EXTREME else EXTREME
            else:
                weather = INCLEMENT if face >= inclement else FINE
        rows.append((days, hungry, False, encounters, lost, rations))
    return rows


def _passes(dc, advantage):
    fails = min(max(dc - 1, 0), 20) / 20
    return random() >= (fails * fails if advantage else fails)


def fifth_edition_loop(terrains, game, n):
    ground = [FIFTH_EDITION[terrain] for terrain in ["plains", *terrains]]
    slow, navigate, forage, springs = zip(*ground, strict=True)
    goal, start, rows = len(terrains), (game.supplies["rations"], game.supplies["water"]), []
    for _ in range(n):
        rations, water = start
        done = encounters = lost = carried = 0
        days, ever_hungry, exhaustion = 1, False, [0] * EATERS
        while True:
            weary, penalty = max(exhaustion) >= 3, 2 * min(exhaustion)
            if _passes(navigate[done + 1] + penalty, weary or slow[done + 1]):
                left = 4 + carried + 1e-6
                while done < goal and (cost := 4 / 3 if weary or slow[done + 1] else 1) <= left:
                    done, left, last = done + 1, left - cost, cost
                carried = left % last
            else:
                lost, carried = lost + 1, 0
            if random() < 1 / 6:
                encounters += 1
            if _passes(forage[done] + penalty, weary or slow[done]):
                rations += int(random() * 6) + 1
                water += 0 if springs[done] else int(random() * 6) + 1
            if done == goal:
                break
            days += 1
            if random() < 1 / 6:
                encounters += 1
            hungry, thirsty = rations < EATERS, water < EATERS and not springs[done]
            rations, ever_hungry = max(rations - EATERS, 0), ever_hungry or hungry
            water = max(water, 6 * EATERS) if springs[done] else max(water - EATERS, 0)
            for nth, level in enumerate(exhaustion):
                if hungry or thirsty:
                    worse = (hungry and not _passes(10 + 2 * level, False)) + thirsty
                    exhaustion[nth] = min(level + worse, 6)
                elif level:
                    exhaustion[nth] = level - 1
        rows.append((days, ever_hungry, False, encounters, lost, rations))
    return rows


LOOPS = {
    "four-watch": four_watch_loop,
    "three-watch": three_watch_loop,
    "classic": classic_loop,
    "cairn": cairn_loop,
    "5e": fifth_edition_loop,
}
