"""Generated samples, uploaded files and the built-in datasets.

Only `reader`, `file`, `download`, `conversion` and `builtin.load` use pandas. The rest also runs under Pyodide.
"""
