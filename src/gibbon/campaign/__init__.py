"""What the leakage and fault campaigns share: a model whose state can be reached, and a runner."""
