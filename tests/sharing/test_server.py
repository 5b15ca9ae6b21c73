"""Serving a published folder, and who is let in."""

import logging
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import hexnb
from hexnb.sharing import page_socket, server
from hexnb.sharing.folder_server import FolderServer
from tests.players.games import step
from tests.sharing.phones import Phone, get, query_of, until

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec_WebSocket_Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec_WebSocket_Version": "13",
}


@pytest.fixture
def table(game, folder):
    game.publish(folder)
    with FolderServer(folder, port=0) as running:
        yield running


@pytest.fixture
def open_table(game, folder, monkeypatch):
    """As if the network were let in."""
    monkeypatch.setattr(server, "EVERY_INTERFACE", "127.0.0.1")
    monkeypatch.setattr(server, "lan_addresses", lambda: ["192.0.2.7"])
    game.publish(folder)
    with FolderServer(folder, lan=True, port=0) as running:
        yield running


def test_it_listens_on_localhost_and_answers_only_to_that_name(table):
    assert table.host == "127.0.0.1"
    assert table.links == [f"http://127.0.0.1:{table.port}/"]
    assert get(table, "/", Host="localhost:1").status == 200
    assert get(table, "/", Host="other.invalid").status == 403
    assert get(table, "/", Host="192.0.2.7").status == 403


def test_it_follows_the_folder_and_takes_nothing_in(table, game, folder):
    with Phone(table) as phone:
        step(game, "N")
        game.publish(folder, push=False)
        phone.until(lambda: "afternoon" in phone.parts["status"])
        assert get(table, "/state.json").body == (folder / "state.json").read_bytes()
        assert phone.submit("note", hex="0505", text="Hello") == "refused"
        (folder / "state.json").write_text("damaged")
        phone.until(lambda: "stopped following" in phone.parts["notice"])
        game.publish(folder, push=False)
        phone.until(lambda: not phone.parts["notice"])


def test_every_refusal_looks_the_same_and_no_token_is_logged(open_table, caplog):
    caplog.set_level(logging.DEBUG)
    query, own = query_of(open_table, ""), f"http://127.0.0.1:{open_table.port}"
    assert open_table.links[1] == f"http://192.0.2.7:{open_table.port}/{query}"
    allowed = get(open_table, f"/{query}", Host="192.0.2.7")
    assert (allowed.status, allowed.getheader("Referrer-Policy")) == (200, "no-referrer")
    assert query[7:].encode() not in allowed.body
    assert get(open_table, f"/socket{query}", Origin=own, **UPGRADE).status == 101
    paths = "/../vale.hexnb", "/%2e%2e/vale.hexnb", "/.git/config", "/hexnb/", "/player.ipynb"
    wrong = "", "?token=", "?token=%C3%A9", "?token=%FF", "?token=wrong", query[:-1]
    replies = [
        *(get(open_table, path + query) for path in paths),
        *(get(open_table, path + each) for path in ("/", "/state.json") for each in wrong),
        *(get(open_table, f"/socket{each}", Origin=own, **UPGRADE) for each in wrong),
        *(get(open_table, f"/state.json{query}", method) for method in ("PUT", "POST", "BREW")),
        get(open_table, f"/{query}", Host="other.invalid"),
        get(open_table, f"/state.json{query}", Origin="http://other.invalid"),
        get(open_table, f"/socket{query}", Origin="http://other.invalid", **UPGRADE),
        get(open_table, f"/socket{query}", Origin="http://127.0.0.1:1", **UPGRADE),
        get(open_table, f"/socket{query}", Origin="null", **UPGRADE),
        get(open_table, f"/socket{query}", **UPGRADE),
        get(open_table, f"/socket{query}", Origin=own),
    ]
    looks = {
        (reply.status, reply.body, *(h for h in reply.getheaders() if h[0] != "Date"))
        for reply in replies
    }
    assert [status for status, *_ in looks] == [403]
    assert query[7:] not in caplog.text


@pytest.mark.parametrize(
    "message",
    ["{", '{"kind": "move"}', '{"kind": "want", "box": [0, 0, 1e99, 0]}', " " * 250_000],
    ids=["damaged", "unknown", "far out", "too long"],
)
def test_a_message_that_is_not_the_pages_closes_only_that_page(table, message):
    with Phone(table) as other, Phone(table) as phone:
        with pytest.raises(ConnectionClosed):
            phone.socket.send(message) or phone.hear()
        assert other.catch_up() == []


def test_asking_for_what_does_not_exist_gets_a_blank(table):
    names = ["card:", "card:<b>", "card:99999999", "report:9", "route:x", "places:9" + "9" * 40]
    with Phone(table, parts=[*names, "places:²", "secrets"], level=7) as phone:
        assert not any(
            "Barrow" in phone.parts[name] or "<b>" in phone.parts[name] for name in names
        )
        assert (phone.parts["secrets"], phone.tiles) == ("", {})


def test_pages_and_connections_are_limited(table, monkeypatch):
    monkeypatch.setattr(page_socket, "PAGES_FOR_WATCHERS", 2)
    monkeypatch.setattr(server, "CONNECTIONS_FROM_AN_ADDRESS", 4)
    with Phone(table), Phone(table), pytest.raises(InvalidStatus, match="403"):
        Phone(table)
    until(lambda: not table.connected)
    with ExitStack() as held:
        address = "127.0.0.1", table.port
        opened = [held.enter_context(socket.create_connection(address, 5)) for _ in range(5)]
        assert opened[-1].recv(1) == b""


def test_it_refuses_a_folder_that_was_not_published_and_a_port_in_use(table, tmp_path):
    with pytest.raises(hexnb.StorageError, match="Publish there first"):
        FolderServer(tmp_path, port=0)
    for port in (table.port, 70_000):
        with pytest.raises(hexnb.StorageError, match="Pick another"):
            FolderServer(table.folder, port=port)
