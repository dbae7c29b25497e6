"""Where long work runs, how it reports, and how it stops."""
