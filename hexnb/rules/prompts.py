"""Things that the GM should be asked about now, as actions to pick among."""

from hexnb.rules.action import Action
from hexnb.rules.reminders import due, reminder_prompt
from hexnb.rules.state import HeardRumor, State, heard_rumors
from hexnb.rules.state.campaign import rumors_about
from hexnb.world import World


def _settle(rumor: HeardRumor, question: str, *statuses: str) -> Action:
    choices = tuple(
        Action("mark_rumor", status.capitalize(), {"rumor": rumor.id, "status": status})
        for status in statuses
    )
    params, subject = {"rumor": rumor.id}, f"rumor {rumor.id} {' or '.join(statuses)}"
    return Action(
        "mark_rumor", "Rumor", params, question=question, choices=choices, subject=subject
    )


def prompts(world: World, state: State) -> list[Action]:
    found = []
    for asked in state.questions[:1]:
        choices = tuple(
            Action("answer", label, {"answer": label}, cost=effects)
            for label, effects in asked.answers
        )
        found.append(
            Action("answer", "Question", choices[0].params, question=asked.text, choices=choices)
        )
    found += (reminder_prompt(world, key, each) for key, each in due(state).items())
    if state.offer:
        choices = Action("accept_feature", "Add it"), Action("decline_feature", "Leave it out")
        question = f"Add a minor feature here? {state.offer}"
        found.append(
            Action(
                "accept_feature",
                "New feature",
                question=question,
                choices=choices,
                subject="feature",
            )
        )
    pending = [rumor for rumor in heard_rumors(state) if rumor.status == "pending"]
    here = rumors_about(state, state.cell)
    for rumor in here:
        truth = rumor.truth and f" (truth: {rumor.truth})"
        question = f"Settle the rumor about this hex? “{rumor.text}”{truth}"
        found.append(_settle(rumor, question, "confirmed", "false"))
    for rumor in pending:
        if rumor not in here and (age := state.day - rumor.heard) >= world.config.stale_days:
            question = f"This rumor is {age} days old: “{rumor.text}”"
            found.append(_settle(rumor, question, "stale"))
    between = state.expedition.number > state.roles_after and not (
        state.expedition.under_way or state.session.under_way
    )
    if between and len(set(state.roles.values())) > 1:
        question = "Rotate the roles before the next expedition?"
        choice = Action("rotate_roles", "Rotate roles")
        found.append(
            Action("rotate_roles", "Roles", question=question, choices=(choice,), subject="roles")
        )
    return found
