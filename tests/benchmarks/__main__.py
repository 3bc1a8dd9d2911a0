"""Runs every benchmark, or the named parts, and prints one table: python -m tests.benchmarks [wifi latency ...]"""

import importlib
import sys

from .report import print_table

PARTS = ["drags", "wifi", "large", "latency", "server_load", "fitting", "reading", "memory"]

if unknown_names := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown parts {sorted(unknown_names)}. Choose from: {' '.join(PARTS)}")
modules = [importlib.import_module(f"{__package__}.{name}") for name in sys.argv[1:] or PARTS]
sys.exit(not print_table(row for module in modules for row in module.run_benchmarks()))
