"""Build steps and benchmarks, which build.py calls."""
