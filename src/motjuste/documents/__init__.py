"""The prose of marked-up documents."""
