- description: From YAML
  vars:
    text: |
      {"team": "bug"}
  assert: [{ type: equals, value: file://bug.txt }]
- vars: { text: '{"team": "bug"}' }
  options: { transform: JSON.parse(output) }
  assert: [{ type: javascript, value: output.team === 'bug' }]
