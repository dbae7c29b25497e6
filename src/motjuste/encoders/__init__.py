"""The encoder protocols and the two engines."""
