"""One module a command, each with SUMMARY, add_arguments and run.

All are imported at every start, so each imports what is slow to load only when it runs.
"""
