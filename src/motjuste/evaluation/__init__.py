"""Metrics, benchmark runs, studies and reports."""
