from hexnb.for_players.submission_index import SubmissionIndex
from hexnb.players.submissions.chronicler import ReportText
from hexnb.players.submissions.decision import GmDecision
from hexnb.players.submissions.mapper import MapNote
from tests.worlds import make_game


def test_map_changes_are_reused_until_one_is_added_or_removed():
    journal = make_game().journal

    def notes_after(author, sent):
        journal.submit(author, [sent], journal.now, journal.newest_entry)
        return SubmissionIndex.of(journal).map_changes

    first = notes_after("Kim", MapNote(id="note-0001", hex="0101", text="Wolves"))
    assert [(each.author, each.content.text) for each in first] == [("Kim", "Wolves")]
    assert notes_after("Sam", ReportText(id="report-01", expedition=1, text="We went.")) is first
    assert notes_after("", GmDecision(id="removal-1", about=1, outcome="removed")) == ()
    assert notes_after("", GmDecision(id="restore-1", about=1, outcome="restored")) == first
