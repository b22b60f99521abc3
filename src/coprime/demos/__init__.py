"""Real computations whose heavy step runs on a simulated core."""
