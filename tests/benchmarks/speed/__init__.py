"""`python -m tests.benchmarks.speed`: the server's speed and size, against their targets."""
