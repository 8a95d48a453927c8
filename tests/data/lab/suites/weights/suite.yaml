prompts: ['SAY {{text}}']
providers: [openai:chat:gpt-4o-mini]
assertionTemplates:
  polite: { type: icontains, value: please, metric: tone }
defaultTest:
  vars: { text: Please pay now, kind: money }
  assert: [{ $ref: '#/assertionTemplates/polite' }]
tests:
  - assert: [{ type: contains, value: later, weight: 3 }]
  - { threshold: 0.25, assert: [{ type: contains, value: later, weight: 3 }] }
  - { threshold: 0.3, assert: [{ type: contains, value: later, weight: 3, metric: tone }] }
  - assert: [{ type: contains, value: later, weight: 0 }]
  - { threshold: 0.9, assert: [{ type: javascript, value: '0.5', metric: '{{kind}}' }] }
  - { threshold: 0, vars: { text: Go }, assert: [{ type: contains, value: later }] }
  - { options: { disableDefaultAsserts: true }, vars: { text: Go }, assert: [{ type: equals, value: Go }] }
  - assert:
      - type: assert-set
        threshold: 0.5
        weight: 2
        metric: either
        assert: [{ type: contains, value: now }, { type: contains, value: later }]
  - assert: [{ type: assert-set, assert: [{ type: contains, value: now }, { type: contains, value: later }] }]
  - assert: [{ type: cost, threshold: 0.01 }, { type: latency, threshold: 600000 }]
  - { vars: { text: Please hurry }, assert: [{ type: cost, threshold: 0 }, { type: not-latency, threshold: 600000 }] }
