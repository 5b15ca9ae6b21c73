"""`hexnb publish`."""

import sys
from pathlib import Path

from hexnb.campaign import Campaign
from hexnb.cli.options import Switch
from hexnb.sharing.publishing import Share


def publish(
    campaign: Path,
    folder: Path,
    *,
    remote: str | None = None,
    map: bool | None = None,
    push: bool = True,
    state_url: str | None = None,
    take_over: Switch = False,
    dry_run: bool = False,
    yes: bool = False,
) -> int:
    """Write the players' files, and push them if there is a remote.

    The folder remembers the remote and the state's address for next time.

    Parameters
    ----------
    campaign
        The campaign's .hexnb file.
    folder
        A folder for the players alone, outside any git repository.
    remote
        The players' public git repository, such as https://github.com/you/players.
    map
        Whether players get the map and hex numbers. The campaign remembers it. At first they do.
    push
        Whether to push, if there is a remote.
    state_url
        Where the viewer finds state.json, on a host other than GitHub or GitLab.
    take_over
        Replace another campaign in the folder or the remote.
    dry_run
        Only list what would be newly revealed.
    yes
        Don't ask before a push.
    """
    with Campaign.open(campaign) as game:
        share = Share(game.journal, folder, remote=remote, state_url=state_url, take_over=take_over)
        share.check_owner()
        news = share.news(view := share.view(map))
        print("Newly revealed:" if news else "Nothing is newly revealed.", *news, sep="\n  ")
        if dry_run:
            return 0
        if news and push and share.remote and not yes and sys.stdin.isatty():
            answer = input(f"Push this to {share.remote}? It can't be taken back. [y/N] ")
            if answer.strip().lower() not in ("y", "yes"):
                print("Nothing was published.")
                return 1
        print(share.publish(view, map=map, push=push))
    return 0
