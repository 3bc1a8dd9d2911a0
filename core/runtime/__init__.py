"""Maps requests to encoded frames. It depends on no web framework, so a server and a Pyodide worker can both run it."""
