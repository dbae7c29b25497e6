"""Readers for the benchmarks, as they are published."""
