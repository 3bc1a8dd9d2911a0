"""Exports of a scene's state: share links, CSV, slides, an offline page and a figure's table."""
