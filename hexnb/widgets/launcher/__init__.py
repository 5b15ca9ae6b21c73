"""What the GM's notebook opens on: Continue, New campaign or Sample."""

from hexnb.widgets.launcher.menu import Launcher, launcher

__all__ = ["Launcher", "launcher"]
