from core.lessons.registry import LESSONS
from core.ui.lesson import show_lesson

show_lesson(LESSONS["data"])
