- id: lodlint
  name: lodlint
  description: Check the repository's missions with the lodlint that is on PATH.
  entry: lodlint check
  language: system
  # A script, an included file or a recording may have any name, and changing or deleting one can
  # break a mission that did not change.
  pass_filenames: false
  always_run: true
