"""Each player's own link. Tokens are kept with the Share choices, and nowhere else."""

from dataclasses import dataclass, field

from hexnb.errors import RuleError
from hexnb.journal import Journal
from hexnb.markup import without_links
from hexnb.sharing.access import WATCHER, new_token
from hexnb.sharing.choices import load_choices, save_choices, saving
from hexnb.words import join


@dataclass(frozen=True)
class PlayerLink:
    """Showing one leaves out its `url`, which a notebook would save with its output."""

    player: str
    """Blank for the link that only watches."""
    url: str = field(repr=False)
    """For the network, if that is let in. Blank once revoked."""
    revoked: bool
    pages: int
    """How many are open now."""


def players_of(journal: Journal) -> list[str]:
    state = journal.now.state
    names = [*(member.player for member in state.members), *state.roles.values()]
    return sorted(
        set(filter(None, map(without_links, names))), key=lambda name: (name.casefold(), name)
    )


def tokens_of(journal: Journal) -> dict[str, str]:
    """Those that work now. A new player is given one, and one who has left is kept out."""
    players = players_of(journal)
    with saving:
        choices = load_choices(journal)
        if new := {name: new_token() for name in players if name not in choices.player_tokens}:
            choices = save_choices(journal, player_tokens=choices.player_tokens | new)
    own = {name: token for name in players if (token := choices.player_tokens[name])}
    return {WATCHER: choices.token} | own


def change_token(journal: Journal, player: str, *, revoke: bool) -> None:
    """The old link stops working. Unless it is revoked, there is a new one."""
    if player == WATCHER and not revoke:
        save_choices(journal, token=new_token())
        return
    if player not in (players := players_of(journal)):
        advice = f"Choose {join(players, 'or')}." if players else "The roster names no players."
        raise RuleError(f"“{player}” is not a player. {advice}")
    with saving:
        tokens = load_choices(journal).player_tokens | {player: "" if revoke else new_token()}
        save_choices(journal, player_tokens=tokens)
