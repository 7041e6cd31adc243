"""Flips bits in simulated RTL while libgibbon signs or verifies, and sorts what comes of it. See docs/faults.md."""
