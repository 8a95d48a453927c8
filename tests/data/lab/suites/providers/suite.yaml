prompts:
  - { raw: 'SAY MODEL {{text}}', label: first }
  - { raw: 'SAY {{text}}', label: second, config: { temperature: 0.9 } }
providers:
  - openai:gpt-4o-mini
  - id: openai:chat:gpt-4o-mini
    label: warm
    config: { temperature: 0.7, max_tokens: 50, top_p: 0.9, seed: 3, stop: [END] }
  - id: openai:chat:local/llama-3:8b
    prompts: [first]
    transform: output.toUpperCase()
    config: { apiBaseUrl: '{{ env.OPENAI_BASE_URL }}', apiKeyEnvar: OPENAI_API_KEY }
  - echo
tests:
  - { vars: { text: hello }, assert: [{ type: contains, value: mini hello }] }
  - { vars: { text: bye }, assert: [{ type: starts-with, value: SAY }] }
