prompts:
  - file://chat.json
  - file://chat.yaml
  - '[{"role": "user", "content": "SAY inline {{text}}"}]'
  - file://history.j2
providers: [openai:chat:gpt-4o-mini]
defaultTest:
  vars: { history: [{ role: user, content: Hello }, { role: assistant, content: Hi }] }
  assert: [{ type: contains, value: '{{text}}' }]
tests:
  - vars: { text: Plain }
  - vars: { text: "A \"quote\", a \\ and\na new line" }
