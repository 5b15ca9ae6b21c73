"""The last watch's news on the live page."""

from dataclasses import replace

from hexnb.sharing.live_sharing import live_sharing_for
from hexnb.sharing.watch_news import WatchNews
from tests.roles.phones import Phones, seated_game
from tests.sharing.phones import Phone


def test_phones_have_the_news_that_the_gm_can_copy():
    phones = Phones(game := seated_game())
    game.move("N")
    game.force_encounter("A thief who is following them")
    assert "Encounter" not in phones.own_parts("Bo")
    game.resolve("fled", seen_as="<i>A shape</i>")
    heading, *lines = phones.table.news
    assert [heading, *(f"• {line}" for line in lines)] == game.watch_news().text.splitlines()[:-1]
    for page in phones.every_page():
        assert "fled: “&lt;i&gt;A shape" in page
        assert "thief" not in page


def test_undo_takes_the_news_of_a_watch_away():
    phones = Phones(game := seated_game())
    game.move("N")
    assert phones.table.news
    game.undo()
    assert not phones.table.news


def test_the_news_does_not_read_the_whole_map():
    class Unread(tuple):
        __slots__ = ()

        def __iter__(self):
            raise AssertionError

    def unread(view):
        chart = replace(view.known.map, land=Unread(), links=Unread())
        return replace(view, known=replace(view.known, map=chart))

    game = seated_game()
    game.move("N")
    news = game.watch_news()
    assert WatchNews(unread(news.before), unread(news.after), news.watches).lines == news.lines


def test_a_table_that_is_updated_by_hand_gets_no_news_early(tmp_path):
    with seated_game(path=tmp_path / "vale.hexnb") as game:
        live = live_sharing_for(game.journal)
        live.choose(port=0)
        game.start_server(follow=False)
        try:
            with Phone(live.server, "Bo") as phone:
                game.move("N")
                assert phone.submit("note", hex="0505", text="Here") == "stored"
                assert not phone.parts.get("watch-news")
                game.show_players()
                phone.until(lambda: "0505 → 0504" in phone.parts.get("watch-news", ""))
        finally:
            game.stop_server()
