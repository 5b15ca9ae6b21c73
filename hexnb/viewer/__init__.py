"""The players' screen in a notebook, and the panels that it shares with the offline page."""
