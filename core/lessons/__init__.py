"""One package per lesson, with its state, layout, text and presets. `registry` lists them."""
