from core.scenes.explore import SCENE
from core.ui.layout import Section, column, row
from core.ui.lesson import show_lesson

points = column("equation", "scatter", grow=1.15, style="card")
reading = column("reading", height=5, style="card")
sums = column("sums", row("bar", height=3.4), grow=0, style="card")
below = row(column("residuals", grow=1.15, style="card"), column("curve", style="card"))

show_lesson(SCENE, "Explore", Section("stage", column("sliders", row(points, column(sums, below, reading)))))
