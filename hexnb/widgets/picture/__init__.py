"""Setting up a map's picture: the parts that New campaign and the Picture tool share."""
