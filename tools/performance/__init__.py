"""Measures the presets and writes docs/performance.md. `make performance` runs it."""
