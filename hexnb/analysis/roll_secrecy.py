"""Which rolls players may be asked for. Being asked must itself tell them nothing."""

from collections.abc import Iterator

from hexnb.analysis.words_read import WordsRead
from hexnb.dice import Ask
from hexnb.formulas import every_effect, parse_effects
from hexnb.rules.engine.cached_world import words_of_terrain
from hexnb.rules.engine.checks import UNNAMED
from hexnb.rules.engine.rulebook import rulebook
from hexnb.rules.knowledge import PLAIN_PATHS, public_kind, public_terrain
from hexnb.world import World
from hexnb.world.ruleset import MOMENTS
from hexnb.world.terrain import Terrain

_SECRET = "secret"
_SECRET_SOURCES = ("region", "here", "has", "counter", "barrier", "moon", "moon phase")
_SECRET_BUILT_IN = {"region", "dangerous", "barrier"}
_UNSEEN_EFFECTS = {"roll", "hazard", "set", "delay"}
"""Their dice are a table's, or decide something that players aren't shown."""


def may_be_asked(world: World, ask: Ask) -> bool:
    rules = world.ruleset
    rule = rules.rules[ask.rule]
    if why_kept_secret(world, rule.id):
        return False
    is_the_check = bool(rule.dice) and ask.name == (rule.roll or UNNAMED)
    return is_the_check or not rulebook(rules).verbs_of(rule) & _UNSEEN_EFFECTS


def why_kept_secret(world: World, id: str) -> str:
    """Why a rule's dice are the GM's, whatever its `rolled_by` says. Blank if they needn't be."""
    rules = world.ruleset
    rule, book = rules.rules[id], rulebook(rules)
    effects = list(every_effect((*parse_effects(rule.then), *parse_effects(rule.otherwise))))
    if {"lost", "veer"} & book.verbs_of(rule) and rules.config.lost_map != "held":
        return "it decides whether the party is lost, and lost_map isn't “held”"
    if event := next((on for on in rule.on if on not in MOMENTS and on not in rules.actions), ""):
        return f"asking would tell that a table gave “{event}”"
    reads = WordsRead(book, frozenset())
    reads.add(rule.when, rule.who, rule.dice)
    for effect in effects:
        reads.add(effect.when, effect.amount)
    conditions = {*reads["condition"], *(name for effect in effects for name in effect.names)}
    secrets = [
        *(word for source in _SECRET_SOURCES for word in reads[source]),
        *reads["built in"] & _SECRET_BUILT_IN,
        *(name for name in conditions if name.startswith(_SECRET)),
        *_disguised_terrains(world, reads),
        *_unnamed_paths(world, reads),
    ]
    return f"asking would tell of “{min(secrets)}”, which players don't see" if secrets else ""


def _disguised_terrains(world: World, reads: WordsRead) -> Iterator[str]:
    """Those that the rule can tell from what they are seen as.

    The roll is then the GM's in every hex, or its absence would mark the disguised ones.
    """

    def as_read(terrain: Terrain) -> tuple[object, ...]:
        words = words_of_terrain(terrain)
        built_in = {
            "terrain": terrain.name,
            "going": terrain.going,
            "sight_by_height": world.config.sight_from(terrain.height),
        }
        return (
            words.names & reads["terrain"],
            {name: words.columns.get(name, 0) for name in reads["terrain column"]},
            {name: built_in.get(name) for name in reads["built in"]},
        )

    for row in (*world.own.terrains, *world.procedure.terrains):
        true = world.terrain(row.key)
        if true.seen_as and as_read(true) != as_read(public_terrain(world, row.key)):
            yield row.key


def _unnamed_paths(world: World, reads: WordsRead) -> Iterator[str]:
    """The world's own kinds of path, if the rule reads them or what they are seen as."""
    yield from reads["path"].difference(PLAIN_PATHS)
    for path in world.own.paths if reads["path"] else ():
        if path.kind != public_kind(path) and public_kind(path) in reads["path"]:
            yield path.kind
