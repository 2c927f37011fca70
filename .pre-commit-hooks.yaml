- id: trigpoint
  name: Check references with Trigpoint
  entry: trigpoint check
  language: python
  files: \.(bib|ris)$
  require_serial: true
