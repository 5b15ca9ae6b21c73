import pytest

import hexnb
from tests.console.driving import box, buttons, click, fill, text
from tests.console.procedures import six_watch_game
from tests.players.games import HOSTILE
from tests.roles.phones import Phones, seated_game


def test_the_console_follows_the_forage_and_the_gm_can_overrule_it(seated):
    game, console, phones = seated()
    assert phones.send("Ana", "choice", choice="forage", answer="rations") == "refused"
    assert phones.send("Cy", "choice", choice="forage", answer="gold") == "refused"
    assert phones.send("Cy", "choice", choice="forage", answer="rations") == "stored"
    assert box(console, "Forage").value == game.player_choices["forage"] == "rations"
    assert "Cy picked forage: rations" in text(console)
    fill(console, "Forage", "none")
    assert phones.table.choice("forage").answer == box(console, "Forage").value == "none"
    phones.send("Cy", "choice", choice="forage", answer="rations")
    click(console, "N")
    assert game.journal.entries(last=1)[0].params["forage"] == "rations"


def test_a_submission_leaves_the_gms_message_and_question_alone(seated):
    _, console, phones = seated()
    click(console, "Hunt")
    console.say("Read me")
    phones.send("Cy", "choice", choice="forage", answer="rations")
    assert console.questions.asking
    assert text(console.notice) == "Read me"


def test_a_purchase_goes_into_both_ledgers_as_one_entry(seated):
    game, console, phones = seated()
    game.add_loot("30 gp")
    assert (
        phones.send("Cy", "purchase", supply="Ration", amount=6, price=12, currency="gp")
        == "stored"
    )
    game.camp()
    accept = buttons(console)["Accept"]
    accept.click()
    accept.click()
    assert (game.supplies["rations"], game.state.loot["gp"]) == (26, 18)
    assert phones.table.purchases == ()
    game.undo()
    assert (game.supplies["rations"], game.state.loot["gp"]) == (20, 30)
    assert "Buy 6 Ration for 12 gp" in text(console.proposals.widget)
    game.spend_loot("25 gp")
    assert "only 5" in game.proposals.refusal.iloc[0]


@pytest.mark.parametrize(
    "fields",
    [
        {"amount": 0},
        {"amount": -3},
        {"price": -5, "currency": "gp"},
        {"price": 5, "currency": "XP"},
        {"price": 5, "currency": "[treasure]"},
        {"supply": "[[lair]]"},
        {"supply": " "},
    ],
)
def test_a_bad_purchase_is_refused(fields):
    game = seated_game()
    game.add_loot("30 gp, 10 xp")
    sent = {"supply": "rope", "amount": 1} | fields
    assert Phones(game).send("Cy", "purchase", **sent) == "refused"


def test_purchases_are_limited_and_a_usage_die_grows_by_sizes():
    phones = Phones(game := six_watch_game())
    receipts = [phones.send("Cy", "purchase", supply="oil", amount=1) for _ in range(5)]
    assert receipts == ["stored"] * 4 + ["refused"]
    game.accept_proposal()
    assert (game.supplies["oil"], len(game.proposals)) == (10, 3)


def test_the_gms_mark_and_the_chroniclers_destroy_neither(seated):
    game, console, phones = seated()
    game.hear_rumor("Gold under the falls", truth=False)

    def shown():
        (rumor,) = phones.view.known.rumors
        assert game.rumors.status.iloc[0] == rumor.status
        return rumor.status, rumor.marked_by

    key, revision = phones.view.known.rumors[0].key, game.revision
    click(console, "Rumors")
    assert phones.send("Ana", "rumor", rumor=key, status="false") == "refused"
    assert phones.send("Di", "rumor", rumor="unheard", status="false") == "refused"
    assert phones.send("Di", "rumor", rumor=key, status="confirmed") == "stored"
    assert (shown(), game.revision) == (("confirmed", "Di"), revision)
    assert "marked by Di" in text(console)
    click(console, "stale")
    assert shown() == ("stale", "")
    game.undo()
    assert shown() == ("confirmed", "Di")
    game.redo()
    phones.send("Di", "rumor", rumor=key, status="false")
    assert shown() == ("false", "Di")
    click(console, "Remove mark")
    assert shown() == ("stale", "")


def test_a_report_stands_beside_the_gms_until_it_is_removed(seated, tmp_path):
    game, console, phones = seated()
    game.start_expedition()
    click(console, "Report")
    assert phones.send("Di", "report", expedition=2, text="Too soon") == "refused"
    phones.send("Di", "report", expedition=1, text="A first try")
    phones.send("Di", "report", expedition=1, text=f"We set out. {HOSTILE}")
    assert "By Di" in text(console)
    game.write_report("The GM's own")
    exported = game.export_report(tmp_path / "report.md").read_text(encoding="utf-8")
    assert all(words in exported for words in ("The GM's own", "Di", "We set out."))
    game.undo_edit()
    published = game.publish(tmp_path / "players")
    for html in (published.page.read_text(encoding="utf-8"), phones.own_parts("Di")):
        assert "We set out." in html
        assert "first try" not in html
        assert "<img src=x" not in html
    opened = hexnb.PlayerView.open(tmp_path / "players")
    assert opened.expedition().report_by("Di").endswith(HOSTILE)
    assert "<img" not in exported
    assert "We set out." in " ".join(game.search("set out").text)
    click(console, "Remove")
    assert phones.view.reports == {}
