"""Fixed-against-random leakage assessment (TVLA) on the simulated RTL."""
