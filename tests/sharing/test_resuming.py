"""The players' server after Python has restarted."""

import subprocess
import sys

import pytest

from hexnb.sharing.choices import save_choices
from hexnb.sharing.live_sharing import live_sharing_for
from hexnb.sharing.serving_process import ServingProcess
from tests.sharing.phones import get


@pytest.fixture
def ended():
    """Another kernel of the same JupyterLab."""
    with subprocess.Popen([sys.executable, "-c", ""]) as process:
        pass
    return ServingProcess.current()._replace(pid=process.pid)


def server_of_a_new_console(game, served_by):
    save_choices(game.journal, served_by=served_by, port=0)
    game.console().close()
    live = live_sharing_for(game.journal)
    live.change_link("", revoke=False).result()  # It waits behind any start.
    return live.server


def test_it_comes_back_with_the_console(game, ended):
    assert b'"party":"0505"' in get(server_of_a_new_console(game, ended), "/state.json").body


def test_it_stays_off_while_another_kernel_serves(game):
    assert not server_of_a_new_console(game, ServingProcess.current())


def test_it_stays_off_in_a_later_run_of_jupyterlab(game, ended):
    last_week = ended._replace(parent_started=ended.parent_started - 7 * 86_400)
    assert not server_of_a_new_console(game, last_week)


def test_a_table_that_is_updated_by_hand_waits_for_the_gm(game, ended):
    save_choices(game.journal, served_by=ended, follow=False)
    game.console().close()
    live = live_sharing_for(game.journal)
    assert "Start it again" in str(live.problems["table"])
    assert not live.server


def test_only_a_running_server_is_remembered(game):
    live = live_sharing_for(game.journal)
    live.choose(port=0)
    game.start_server()
    assert live_sharing_for(game.journal).choices.served_by.pid == ServingProcess.current().pid
    game.stop_server()
    assert live_sharing_for(game.journal).choices.served_by is None
