# Two prompts on two models, in promptfoo's format:
#   stagecraft lab run --suite examples/lab/suite.yaml --live
prompts:
  - label: bare
    raw: 'Route this ticket to billing, bug or account. Reply as {"team": "..."}. Ticket: {{text}}'
  - file://with-definitions.txt
providers: [openai:chat:gpt-6-luna, openai:chat:gpt-6.1-terra]
tests: file://routing.csv
defaultTest:
  assert:
    - { type: contains, value: "{{team}}" }
    - { type: is-json, value: { type: object, required: [team] } }
    - { type: llm-rubric, value: It names one team and adds nothing. }
