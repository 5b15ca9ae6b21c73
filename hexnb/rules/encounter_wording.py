"""An encounter's words: in the singular where a die came up 1, and as players might be told."""

import re

from hexnb.dice import plurals
from hexnb.dice.wording import opening_number
from hexnb.markup import WIKI_LINK, without_links
from hexnb.rules.state import CreatureGroup, Encounter
from hexnb.words import join
from hexnb.world import World
from hexnb.world.creature_mentions import Mention, mentions
from hexnb.world.creatures import Creature, called

# The words run to the next number, so they are the same with and without the dice shown.
_ROLLED_ONE = re.compile(r"(?<![\w,.])1 \([^()]*\) (?P<words>(?:\[\[.*?\]\]|[^\d(])+)")
_ARTICLE = re.compile(r"(?:an?|the|one|some) ", re.IGNORECASE)
_DETAIL = re.compile(
    r"[,;:!?(\n]|\.(?!\d)| [–—-] |(?<=s) \w+(?:ing|ed)\b| \w+ing (?=an?\b|the\b)"
    r"| \w{3,}(?<!l)ing (?=(?:by|in|on|at|to|for|up|down|across|through|towards?)\b)"
    r"| (?:who|whose|that|which|with|in|on|at|to|by|for|from|under|as)\b"
)


def in_singular(world: World, text: str, with_dice: str) -> tuple[str, str]:
    """`1 bandit` for `1 bandits`, in both forms of a rolled entry."""
    for one in _ROLLED_ONE.finditer(with_dice):
        many, single = one["words"], _singular(world, one["words"])
        text = text.replace(f"1 {many}", f"1 {single}", 1)
        with_dice = with_dice.replace(one[0], one[0].removesuffix(many) + single, 1)
    return text, with_dice


def _singular(world: World, words: str) -> str:
    """The bestiary has the last word on a creature's singular."""
    text = f"2 {words}"
    for mention in mentions(world.own.creatures, text)[:1]:
        if mention.number == "2" and not plurals.is_plural(text[: mention.start]):
            one = _one_of(mention, text[mention.start : mention.end])
            return text[2 : mention.start] + one + text[mention.end :]
    return plurals.singular(words)


def _one_of(mention: Mention, written: str) -> str:
    if not mention.plural:
        return written
    creature = mention.creature
    one = creature.one.lower() if without_links(written).islower() else creature.one
    return f"[[{creature.name}|{one}]]" if WIKI_LINK.fullmatch(written) else one


def default_wording(world: World, met: Encounter) -> str:
    """What players could be told: how many of each creature, or else the entry's first words."""
    if groups := [group for group in met.creatures if group.number]:
        return join(_as_seen(world, met, group) for group in groups)
    # A link to a hex says where they come from, which the party can't see.
    text = without_links(re.sub(r" ?\[\[[^\[\]|]*\d[^\[\]|]*\]\]", "", met.text))
    text = re.sub(r"[*_`]|(?<=\d),(?=\d{3})", "", text)
    subject = _DETAIL.split(text)[0].strip()[:80] or text[:80]
    if met.number and opening_number(subject) is None and plurals.is_plural(subject):
        return plurals.singular(subject) if met.number == 1 else f"{met.number} {subject}"
    return subject


def _names_in_entry(world: World, met: Encounter, creature: Creature) -> tuple[str, str]:
    """An alias, or a link's other words as in `[[Wolf|sheep]]`, may be there to hide its name."""
    named = [each for each in mentions(world.own.creatures, met.text) if each.creature == creature]
    own = {
        called(name) for name in (creature.name, creature.one, creature.many, f"{creature.one}s")
    }
    words = without_links(met.text[named[0].start : named[0].end]) if named else creature.one
    if called(words) in own:
        return creature.one, creature.many
    words = words[article.end() :] if (article := _ARTICLE.match(words)) else words
    return plurals.singular(words), words if plurals.is_plural(words) else plurals.plural(words)


def _with_article(words: str) -> str:
    """A name, which begins with a capital, takes none."""
    if _ARTICLE.match(words) or not words[:1].islower():
        return words
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def _as_seen(world: World, met: Encounter, group: CreatureGroup) -> str:
    creature = group.creature(world)
    if creature and (seen := without_links(creature.seen_as)):
        if group.number == 1:
            return _with_article(plurals.singular(seen))
        seen = seen[article.end() :] if (article := _ARTICLE.match(seen)) else seen
        return f"{group.number} {seen if plurals.is_plural(seen) else plurals.plural(seen)}"
    one, many = _names_in_entry(world, met, creature or Creature(name=group.name))
    text = without_links(met.text)
    if group.number == 1:
        if written := re.search(rf"\b(?:an?|1) {re.escape(one)}\b", text, re.IGNORECASE):
            return written[0]
        return _with_article(one.lower()) if one.lower() in text else one
    return f"{group.number} {many.lower() if many.lower() in text else many}"
