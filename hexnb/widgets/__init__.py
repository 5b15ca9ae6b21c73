"""ipywidgets and ipyleaflet, one file per panel. Widgets are thin: a button is one public call."""
