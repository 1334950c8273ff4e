- id: lodlint
  name: lodlint
  description: Check the repository's missions with the lodlint that is on PATH.
  entry: lodlint check
  language: system
  # A change to an included file or a recording can break a mission that did not change.
  pass_filenames: false
  files: (?i)\.(ya?ml|jsonl?|csv|gz|sqm|pbo|map|pk4|def|proc)$
