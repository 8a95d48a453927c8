prompts: ['SAY {{text}}', 'SAY {{text}}, sorry']
providers: [openai:chat:gpt-4o-mini]
defaultTest:
  vars: { text: It is late }
  options: { provider: openai:chat:gpt-4o-mini }
tests:
  - assert: [{ type: llm-rubric, value: NEEDS sorry }]
  - assert: [{ type: not-llm-rubric, value: NEEDS sorry }]
  - assert: [{ type: llm-rubric, value: 'NEEDS {{ "late" }}', threshold: 0.9 }]
  - assert:
      - type: llm-rubric
        value: NEEDS sorry
        rubricPrompt: 'Grade "{{output}}" by this: {{rubric}}'
        provider: { id: openai:chat:gpt-4o-mini, config: { temperature: 0.1 } }
  - assert: [{ type: factuality, value: CATEGORY B }]
  - assert: [{ type: factuality, value: CATEGORY D }]
  - { options: { factuality: { superset: 0.5 } }, assert: [{ type: model-graded-factuality, value: CATEGORY B }] }
  - assert: [{ type: select-best, value: CHOOSE 1 }, { type: contains, value: late }]
  - assert: [{ type: select-best, value: CHOOSE 0 }, { type: contains, value: sorry }]
