"""`fluent`: analyse, propose, realise, score. docs/architecture.md follows the steps."""
