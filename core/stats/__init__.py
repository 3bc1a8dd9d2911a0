"""Least squares and its distributions. Imports only numpy and the standard library, so it also runs under Pyodide."""
