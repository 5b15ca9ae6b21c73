"""The map widget and the building blocks that the GM's widgets and the players' screen share."""
