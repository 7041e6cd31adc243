"""NIST's ACVP vector sets for SLH-DSA: checking those with answers, and answering those without."""

from gibbon.acvp.runner import Outcome, expected_cycles, operation_of, response, run_cases
from gibbon.acvp.vectors import Case, VectorSet, load_vectors

__all__ = ["Case", "Outcome", "VectorSet", "expected_cycles", "load_vectors", "operation_of", "response", "run_cases"]
