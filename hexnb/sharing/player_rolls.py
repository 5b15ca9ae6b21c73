"""Asks players for the rolls that belong to them, and reads their answers."""

from typing import NamedTuple

from hexnb.dice import Ask
from hexnb.dice.natural import natural_dice
from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.journal import Journal
from hexnb.markup import without_links
from hexnb.players.submissions.rolls import RollRequest, RollResult
from hexnb.rules import State
from hexnb.sharing.gm_decisions import decide, new_submission_id, submit_as_gm
from hexnb.world import Ruleset

MOST_FACES = 36
"""With more results than this, a total is typed."""


class PlayerRoll(NamedTuple):
    """A player's answer."""

    player: str
    total: int | None
    """With any modifiers, as a list in `rolls` takes it. None if they let it roll."""


class AskedRoll:
    """A roll that is being asked on phones. It is the only one, until another is asked."""

    def __init__(self, journal: Journal, ask: Ask, request: RollRequest, totals: dict[int, int]):
        self._journal, self._totals = journal, totals
        self.ask, self.request = ask, request

    def __repr__(self) -> str:
        request = self.request
        return f"<{request.title}, {request.dice}: asked of {request.player or 'any player'}>"

    @property
    def player(self) -> str:
        """Whom it is asked of. Blank is any player."""
        return self.request.player

    def send(self) -> None:
        self.request = self.request.model_copy(update={"id": new_submission_id()})
        submit_as_gm(self._journal, self.request)

    def answer(self) -> PlayerRoll | None:
        """None until a player has answered. Phones are then shown the face."""
        if roll := self.read_answer():
            self.show_face(roll.total, roll.player)
        return roll

    def read_answer(self) -> PlayerRoll | None:
        answer = SubmissionIndex.of(self._journal).answer
        if not answer or answer.content.request != self.request.id:
            return None
        if (value := answer.content.value) is None:
            return PlayerRoll(answer.author, None)
        if value not in self._totals:  # Within the range, but not a result, as 70 is on a d666.
            self.send()
            return None
        return PlayerRoll(answer.author, self._totals[value])

    def show_face(self, total: int | None, player: str = "") -> None:
        """Tell phones what it came up, once. A `total` of None is left to hexnb."""
        request, answer = self.request, SubmissionIndex.of(self._journal).answer
        if total is None:
            faces = [self.ask.seeded_face]
        elif player and answer:
            faces = [answer.content.value]
        else:  # The GM gives a total, and that of `d6/2` may come from either of two faces.
            faces = [face for face, each in self._totals.items() if each == total]
        if len(faces) == 1 and faces[0] is not None:
            result = RollResult(
                id=f"{request.id}-result",
                title=request.title,
                dice=request.dice,
                face=faces[0],
                player=player,
                seeded=total is None,
            )
            submit_as_gm(self._journal, result)

    def keep_asking(self) -> None:
        """Ask again if the question was taken back elsewhere, as a new console does on opening."""
        sent = SubmissionIndex.of(self._journal)
        if (last := sent.request) and last.content.id == self.request.id and sent.removed(last):
            self.send()

    def cancel(self) -> None:
        """Take the question off the phones."""
        request = SubmissionIndex.of(self._journal).open_request
        if request and request.content.id == self.request.id:
            decide(self._journal, request.number, "removed")


def cancel_any_roll(journal: Journal) -> None:
    if request := SubmissionIndex.of(journal).open_request:
        decide(journal, request.number, "removed")


def ask_players(journal: Journal, ask: Ask) -> AskedRoll | None:
    """None, and nothing is asked, if the roll is the GM's."""
    _, prep, state = journal.now
    world, rules = prep.world, prep.world.ruleset
    if ask.rule not in rules.rules or rules.rules[ask.rule].rolled_by in {None, "gm"}:
        return None
    from hexnb.analysis.roll_secrecy import may_be_asked  # SciPy is slow to load.

    natural = natural_dice(ask.dice)
    if not (natural and may_be_asked(world, ask)):
        return None
    results = tuple(natural.totals)
    request = RollRequest(
        id=new_submission_id(),
        title=without_links(_title(rules, state, ask)),
        dice=str(natural.dice),
        lowest=results[0],
        highest=results[-1],
        faces=results if len(results) <= MOST_FACES else (),
        player=without_links(_roller(rules, state, ask)),
    )
    asked = AskedRoll(journal, ask, request, natural.totals)
    asked.send()
    return asked


def _title(rules: Ruleset, state: State, ask: Ask) -> str:
    """`Save for Wren`, or `Yield of rations`."""
    title = ask.name.replace("_", " ").capitalize()
    if ask.need in rules.supplies:
        return f"{title} of {ask.need}"
    return next((f"{title} for {m.name}" for m in state.members if m.id == ask.member), title)


def _roller(rules: Ruleset, state: State, ask: Ask) -> str:
    """A role's holder, or else the member's own player."""
    holders = {str(role): player for role, player in state.roles.items()}
    own = next((member.player for member in state.members if member.id == ask.member), "")
    return holders.get(rules.rules[ask.rule].rolled_by or "", own)
