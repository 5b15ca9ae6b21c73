from http.client import HTTPConnection

import pytest

import hexnb
from hexnb.sharing import TableServer, server
from tests.players.games import step


def get(running, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", running.port, timeout=10)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    reply = connection.getresponse()
    reply.body = reply.read()
    connection.close()
    return reply


@pytest.fixture
def table(game, folder, remote):
    game.publish(folder, remote=remote)
    with TableServer(folder, port=0) as running:
        yield running


def test_it_listens_on_localhost_and_answers_only_to_that_name(table):
    assert table.host == "127.0.0.1"
    assert table.links == [f"http://127.0.0.1:{table.port}/"]
    assert get(table, "/", Host="localhost:1").status == 200
    assert get(table, "/", Host="other.invalid").status == 403


def test_it_sends_the_page_again_only_once_it_has_changed(table, game, folder):
    version = get(table, "/").getheader("ETag")
    game.note("Nothing that players see")
    game.publish(folder, push=False)
    assert get(table, "/", If_None_Match=version).status == 304
    step(game, "N")
    game.publish(folder, push=False)
    assert b"afternoon" in get(table, "/", If_None_Match=version).body


@pytest.mark.parametrize(
    "path", ["/../vale.hexnb", "/%2e%2e/vale.hexnb", "/.git/config", "/hexnb/", "/player.ipynb"]
)
def test_it_reaches_nothing_but_the_page_and_the_state(table, path):
    assert get(table, "/state.json").status == 200
    assert get(table, path).status == 404


def test_it_takes_nothing_in(table):
    assert get(table, "/state.json", "PUT").status == 501


def test_on_the_network_every_request_needs_the_token(game, folder, monkeypatch):
    monkeypatch.setattr(server, "EVERY_INTERFACE", "127.0.0.1")
    monkeypatch.setattr(server, "lan_addresses", lambda: ["192.0.2.7"])
    game.publish(folder)
    with TableServer(folder, lan=True, port=0) as running:
        assert running.links[1] == f"http://192.0.2.7:{running.port}/?token={running.token}"
        for path in ("/", "/state.json", "/?token=", "/?token=%C3%A9", "/?token=wrong"):
            assert get(running, path).status == 403
        assert get(running, f"/?token={running.token}", Host="192.0.2.7").status == 200


def test_it_refuses_a_folder_that_was_not_published_and_a_port_in_use(table, tmp_path):
    with pytest.raises(hexnb.StorageError, match="Publish there first"):
        TableServer(tmp_path, port=0)
    with pytest.raises(hexnb.StorageError, match="Pick another"):
        TableServer(table.folder, port=table.port)


def test_a_page_that_follows_is_not_sent_the_land_that_it_has(game, folder):
    game.reveal_hex(game.hex, 40)
    game.publish(folder)
    with TableServer(folder, port=0) as table:
        first = get(table, "/")
        game.change_supplies(rations=1)
        game.publish(folder)
        brief = get(table, "/", Hexnb_Has_Patches=first.headers["ETag"].strip('"')).body
        whole = get(table, "/", Hexnb_Has_Patches="forgotten").body
    assert server.PATCH.findall(brief) == server.PATCH.findall(whole) != []
    assert b"data-hexes=" in whole
    assert b"data-hexes=" not in brief
