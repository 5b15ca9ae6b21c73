"""Publishing a `PlayerView`, and serving it. Only such a view is ever written or served."""
