"""Measurements of speed and area."""
