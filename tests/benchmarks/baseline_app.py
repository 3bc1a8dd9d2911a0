"""The baseline: Explore's four figures on an ordinary Streamlit page, with st.slider and st.plotly_chart."""

import sys
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

if (root := str(Path(__file__).resolve().parents[2])) not in sys.path:
    sys.path.append(root)

from core.framework.phrases import get_plain_text
from core.lessons.registry import LESSONS


def convert_cells(trace):
    labels = {"text": [*map(get_plain_text, trace["text"])]} if "text" in trace else {}
    return trace | {"name": get_plain_text(trace["name"]), **labels}


st.set_page_config(layout="wide")
r = st.slider("Correlation", -1.0, 1.0, 0.7, 0.01)
context = LESSONS["explore"].parse_state(f"n={st.query_params.get('n', 100)}")
items = context.apply_action("correlation", r).render(["stage"])
for column, name in zip(st.columns(4), ("scatter", "bar", "residuals", "curve"), strict=True):
    figure = go.Figure([*map(convert_cells, items[name].data)], items[name].layout | {"showlegend": False})
    column.plotly_chart(figure, key=name)
st.write(f"r = {items['equation'].slots['r'].text}")
