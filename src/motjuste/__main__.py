"""`python -m motjuste`."""

from motjuste.apps.cli import main

main()
