def setting(game, name):
    """A setting's value in force, as a whole number."""
    return int(game.settings.loc[name, "value"])
