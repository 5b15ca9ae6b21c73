"""The tools of the console's edit mode."""
