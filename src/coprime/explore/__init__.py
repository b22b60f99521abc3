"""Measuring many configurations: sweeps, Pareto fronts and the benchmark."""
