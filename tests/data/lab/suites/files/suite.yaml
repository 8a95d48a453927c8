prompts: ['SAY {{text}}']
providers: [openai:chat:gpt-4o-mini]
defaultTest: file://usual.yaml
tests:
  - file://tests/a.yaml
  - file://tests/b.json
  - file://tests/c.jsonl
  - file://tests/d.xlsx
  - vars: { text: ['{"team": "bug"}', '{"team": "sales"}'], mood: [calm, cross] }
    assert: [{ type: equals, value: bug }]
  - vars: { text: Not JSON }
  - providerOutput: '{"team": "given"}'
    assert: [{ type: equals, value: given }]
