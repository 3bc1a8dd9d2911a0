"""Scenes and their parts: state, links, layout, controls, figures, text and number formats. Knows no regression."""
