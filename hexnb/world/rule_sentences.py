"""A rule in plain English: "When the party moves in swamp, roll d6: on 1, add 1 fever." """

import ast
import re

from hexnb.formulas import Effect, Formula, as_word, parse_effects, parse_formula, parse_hit
from hexnb.formulas.effects import MEMBER_VERBS
from hexnb.formulas.hits import HitRange
from hexnb.words import join
from hexnb.world.formula_sentences import ABOUT_A_MEMBER, Wording, member_who, spaced
from hexnb.world.procedure_records import Rule
from hexnb.world.ruleset import Ruleset

_MOMENTS = {
    "watch": "each watch",
    "night": "each night",
    "dawn": "each dawn",
    "downtime": "each night of downtime",
}
_VERBS = {
    "move": "moves",
    "enter": "enters a hex",
    "turn_back": "turns back",
    "fast_travel": "travels fast",
    "night_camp": "makes its night camp",
    "force_march": "forces its march",
    "press_on": "presses on",
    "supply": "looks for supplies",
    **{verb: f"{verb}s" for verb in ("travel", "camp", "hunt", "explore", "interact", "rest")},
    **{verb: f"{verb}s" for verb in ("forage", "wait", "sleep", "scout", "visit")},
    **{verb: f"{verb}es" for verb in ("march", "search", "fish")},
}
_SETTINGS = {"terrain": "in {}", "region": "in {}", "season": "in {}", "path": "on a {}"}
_PLAIN_EFFECTS = {
    "lost": "the party is lost",
    "veer": "the party veers off course",
    "find": "the party finds any hidden feature",
}
_OTHER = {"more": "less", "less": "more"}
_STAGES = {"start": " at the start of the watch", "end": " at the end of the watch"}


def sentence(rule: Rule, ruleset: Ruleset) -> str:
    """A setting that is a plain number is given by its value in force."""
    if rule.removes:
        return f"The rule “{rule.id}” is not used."
    party, member = Wording(ruleset), Wording(ruleset, who=True)
    parts = [_occasion(rule, party)]
    if rule.who:
        parts.append(_members(rule.who, member))
    wording = member if rule.who else party
    then = effects_phrase(rule.then, ruleset, rule)
    if rule.dice:
        dice = wording.amount(rule.dice)
        faces = join((_faces(each, dice, wording) for each in parse_hit(rule.hit)), "or")
        then = f"roll {dice}: on {faces}, {then}"
    if rule.otherwise:
        then += f"; otherwise, {effects_phrase(rule.otherwise, ruleset, rule)}"
    text = ", ".join([*parts, then])
    return text[0].upper() + text[1:] + ("" if text.endswith((".”", "!”", "?”")) else ".")


def _occasion(rule: Rule, wording: Wording) -> str:
    actions = wording.rules.actions
    verbs, taken, results = [], [], []
    for on in rule.on:
        labelled = as_word(actions[on].label) if on in actions else ""
        if on in {"move", "enter"} or (on in actions and {labelled, on} & _VERBS.keys()):
            verbs.append(_VERBS.get(labelled) or _VERBS[on])
        elif on in actions:
            taken.append(f"“{actions[on].title}”")
        elif on not in _MOMENTS:
            results.append(f"“{spaced(on)}”")
    verbs += [f"takes the action {join(taken, 'or')}"] if taken else []
    occasions = [f"when the party {join(verbs, 'or')}"] if verbs else []
    occasions += [f"when a table gives {join(results, 'or')}"] if results else []
    occasions += [_MOMENTS[on] for on in rule.on if on in _MOMENTS]
    text = (", and " if verbs or results else " and ").join(occasions) or "never"
    rest = []
    for node in parse_formula(rule.when).terms if rule.when else ():
        word = wording.word(node)
        if word and word.source in _SETTINGS:
            text += " " + _SETTINGS[word.source].format(word.name)
        elif word and word.source == "built in" and word.name == "night":
            text += " at night"
        else:
            rest.append(node)
    text += "," * bool(rule.stage in _STAGES) + _STAGES.get(rule.stage or "", "")
    clauses = [wording.clause(node, within="and" * (len(rest) > 1)) for node in rest]
    return f"{text}, if {' and '.join(clauses)}" if rest else text


def _members(who: str, wording: Wording) -> str:
    tree = parse_formula(who).tree
    if isinstance(tree, ast.Constant) and tree.value:
        return "for each member"
    clause = wording.clause(tree)
    if clause in {"is a PC", "is a hireling", "is a mount"}:
        return f"for each {clause.removeprefix('is a ')}"
    return f"for each {member_who(clause)}"


def _faces(faces: HitRange, dice: str, wording: Wording) -> str:
    low, high = (end and wording.amount(end) for end in faces[:2])
    if not (low or faces.strict) and re.fullmatch(r"d\d+ [1-9]\d*", f"{dice} {high}"):
        low = "1"
    if low and high:
        return low if low == high else f"{low} to {high}"
    if faces.strict:
        return f"more than {low}" if low else f"less than {high}"
    limit, word = (low, "more") if low else (high, "less")
    return f"{limit} or {word}" if " " not in str(limit) else f"no {_OTHER[word]} than {limit}"


def effects_phrase(written: str, ruleset: Ruleset, rule: Rule | None = None) -> str:
    """`spend 2 rations, and add 1 fever`, for a rule's or a table entry's `then`."""
    phrases = []
    for effect in parse_effects(written):
        on_members = effect.verb in MEMBER_VERBS
        for_each = bool(rule and rule.who and (rule.dice or on_members))
        phrase = _effect(effect, Wording(ruleset, who=for_each or on_members))
        clause = Wording(ruleset, who=for_each).condition(effect.when) if effect.when else ""
        subject = "that member " * (for_each and clause.startswith(ABOUT_A_MEMBER))
        phrases.append(f"{phrase} if {subject}{clause}" if clause else phrase)
    if len(phrases) == 2 and not any(" if " in phrase or "," in phrase for phrase in phrases):
        return " and ".join(phrases)
    return "; ".join(phrases) or "nothing happens"


def _effect(effect: Effect, wording: Wording) -> str:
    verb, table = effect.verb, f"“{effect.table}”"
    amount = wording.amount(effect.amount) if effect.amount else ""
    match verb:
        case "gain" | "spend" | "add" | "remove":
            return f"{verb} {_quantity(effect, wording)}"
        case "forgo":
            return f"go without {_quantity(effect, wording)}"
        case "clear":
            return f"clear {effect.names[0]}"
        case "heal" if amount == "their greatest HP":
            return "regain all HP"
        case "harm" | "heal":
            return f"{'lose' if verb == 'harm' else 'regain'} {_of(amount, 'HP')}"
        case "delay":
            return f"the party is delayed by {_of(amount, 'watch' if amount == '1' else 'watches')}"
        case "encounter" | "hazard":
            met = "an encounter" if verb == "encounter" else "a hazard"
            return f"there is {met}" + f" from the table {table}" * bool(effect.table)
        case "roll":
            return f"roll on the table {table}" + f", adding {amount}" * bool(amount)
        case "set":
            return f"set “{effect.names[0]}” to {amount}"
        case "tell":
            return f"say {_quoted(effect.text, wording)}"
        case "refuse":
            return f"the action is refused: {_quoted(effect.text, wording)}"
        case "ask":
            answers = (
                f"{label}: {effects_phrase(then, wording.rules)}" for label, then in effect.answers
            )
            return f"ask {_quoted(effect.text, wording)} ({'. '.join(answers)})"
    return _PLAIN_EFFECTS.get(verb, effect.written)


def _of(amount: str, things: str) -> str:
    return (
        f"{things} equal to {amount}" if amount.startswith(("the", "“")) else f"{amount} {things}"
    )


def _quantity(effect: Effect, wording: Wording) -> str:
    """`1 ration for each eater`, `3 wood or torches`."""
    amount, each = effect.amount or parse_formula("1"), ""
    match tree := wording.simplified(amount.tree):
        case ast.Name("eaters"):
            tree, each = ast.Constant(1), " for each eater"
        case ast.BinOp(ast.Name("eaters"), ast.Mult(), other) | ast.BinOp(
            other, ast.Mult(), ast.Name("eaters")
        ):
            tree, each = other, " for each eater"
    number = wording.amount(Formula(ast.unparse(tree) if each else amount.text, tree, (), 0))
    supplies = wording.rules.supplies
    names = [
        (supplies[name].one or name) if number == "1" and name in supplies else name
        for name in effect.names
    ]
    return _of(number, join(names, "or")) + each


def _quoted(pieces: tuple[str | Formula, ...], wording: Wording) -> str:
    text = "".join(p if isinstance(p, str) else f"[{_filled(p, wording)}]" for p in pieces)
    return f"“{text}”"


def _filled(formula: Formula, wording: Wording) -> str:
    match formula.tree:
        case ast.IfExp(_, ast.Constant(str(one)), ast.Constant(str(other))):
            return f"{one} / {other}"
    return wording.amount(formula)
