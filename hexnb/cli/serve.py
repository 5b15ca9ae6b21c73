"""`hexnb serve`."""

import time
from contextlib import suppress
from pathlib import Path

from hexnb.sharing.access import PORT
from hexnb.sharing.folder_server import FolderServer


def serve(folder: Path, *, lan: bool = False, port: int = PORT) -> None:
    """Show the published files to players at the table.

    The page follows each time the GM shows players, or publishes to this folder.

    Parameters
    ----------
    folder
        A folder written by `hexnb publish` or the console's Share button.
    lan
        Let in phones on the same network. They need the token in the printed link.
    port
        The port to listen on. 0 picks a free one.
    """
    with FolderServer(folder, lan=lan, port=port) as server, suppress(KeyboardInterrupt):
        here, *others = server.links
        print(f"On this computer: {here}")
        for link in others:
            print(f"On this network:  {link}")
        print("Press Ctrl+C to stop.", flush=True)
        while True:
            time.sleep(60)
