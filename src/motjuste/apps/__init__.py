"""The front ends. Only they print."""
