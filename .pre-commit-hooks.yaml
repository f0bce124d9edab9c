- id: groundcheck
  name: groundcheck
  description: Check that cited links are real and that quoted words are on the page.
  entry: groundcheck check
  language: python
  types: [markdown]
  # One process for all files, so that a page is fetched once and the limits for each host hold.
  require_serial: true
