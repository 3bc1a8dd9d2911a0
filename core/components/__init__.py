"""The regression parts that lessons share: state, sample, sliders, charts, toolbar and presets."""
