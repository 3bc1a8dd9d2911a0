from core.scenes.guess import SCENE
from core.ui.layout import Section, column, row
from core.ui.lesson import show_lesson

plot = column("round", "plot", grow=1.2, style="card")
play = column("play", "verdict", grow=0, style="card")

show_lesson(SCENE, "Can you see r?", Section("stage", row(plot, column(play, column("record", style="card")))))
