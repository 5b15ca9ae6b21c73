"""What JupyterLab needs to open on hexnb: the notebooks, a few settings and a small extension."""
