- id: motjuste
  name: motjuste review
  description: Find repeated, weak, wordy and avoided words in prose.
  entry: motjuste review --strict
  language: python
  files: (?i)\.(md|markdown|mdx|tex|docx)$
  require_serial: true
