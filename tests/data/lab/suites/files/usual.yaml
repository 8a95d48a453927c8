options:
  transform: JSON.parse(output).team
assert:
  - { type: regex, value: '^[A-Z]+$', transform: output.toUpperCase() }
