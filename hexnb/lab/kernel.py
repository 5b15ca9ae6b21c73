"""Starts the launcher's kernel with the server, so that hexnb loads while the browser does."""

from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import ApiPath, ensure_async

_NOTEBOOK = "gm.ipynb"
_KERNEL = "python3"
_PRELOAD = "import hexnb.lab.preloading; hexnb.lab.preloading.preload()"


async def start_kernel(server: ServerApp) -> None:
    """JupyterLab finds the session by its path. No cell is run, nor campaign opened."""
    if not await ensure_async(server.contents_manager.file_exists(_NOTEBOOK)):  # type: ignore[no-untyped-call]
        return  # The server was given another folder.
    notebook = await ensure_async(server.contents_manager.get(_NOTEBOOK))  # type: ignore[no-untyped-call]
    if notebook["content"]["metadata"]["kernelspec"]["name"] != _KERNEL:
        return
    sessions = server.session_manager
    kernel = await server.kernel_manager.start_kernel(
        path=ApiPath(""),
        kernel_name=_KERNEL,
        env=sessions.get_kernel_env(_NOTEBOOK, _NOTEBOOK),
        extra_arguments=[f"--IPKernelApp.exec_lines={_PRELOAD}"],
    )
    await sessions.create_session(_NOTEBOOK, _NOTEBOOK, "notebook", kernel_id=kernel)
