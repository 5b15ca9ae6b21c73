"""What the Quartermaster sends. A procedure may give a choice to any other role too."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from hexnb.players.submissions.base import ShortText, Submission

if TYPE_CHECKING:
    from hexnb.players.view import PlayerView

MAX_OPEN_PURCHASES = 4
MAX_BOUGHT = 1_000_000
MAX_SUPPLY_NAME = 40


class ChoicePick(Submission):
    """The answer to one of the procedure's choices, such as the forage."""

    kind: Literal["choice"] = "choice"
    choice: ShortText
    answer: ShortText

    @property
    def summary(self) -> str:
        return f"{self.choice}: {self.answer}"

    def allowed(self, player: str, view: "PlayerView") -> bool:
        choice = view.phones.choice(self.choice)
        return (
            choice is not None
            and choice.role != "caller"  # The Caller's choices go with a proposal.
            and view.has_role(player, choice.role)
            and self.answer in dict(choice.answers)
        )


class Purchase(Submission):
    role = "quartermaster"
    kind: Literal["purchase"] = "purchase"
    supply: Annotated[str, Field(max_length=MAX_SUPPLY_NAME, pattern=r"^ *\w[\w '’,.()-]*$")]
    amount: Annotated[int, Field(ge=1, le=MAX_BOUGHT)]
    """For a usage die, how many sizes it grows."""
    price: Annotated[int, Field(ge=0, le=MAX_BOUGHT)] = 0
    currency: ShortText = ""
    """The item of the party's loot that pays for it."""

    @property
    def summary(self) -> str:
        price = f" for {self.price:,} {self.currency}" if self.price else ""
        return f"Buy {self.amount:,} {self.supply.strip()}{price}"

    def fits(self, view: "PlayerView") -> bool:
        waiting = sum(not each.declined for each in view.phones.purchases)
        return waiting < MAX_OPEN_PURCHASES and (not self.price or self.currency in view.currencies)
