"""Plain text, Markdown, LaTeX and Word files, as segments of prose."""
