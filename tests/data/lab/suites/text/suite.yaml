description: Every text assertion, with and without not-
prompts: ['SAY {{text}}']
providers: [openai:chat:gpt-4o-mini]
defaultTest:
  vars: { text: 'The Quick, brown fox paid 42 pounds' }
tests:
  - assert: [{ type: equals, value: '{{text}}' }]
  - assert: [{ type: not-equals, value: '{{text}}' }]
  - { vars: { text: 42 }, assert: [{ type: equals, value: 42 }] }
  - { vars: { text: 'yes ' }, assert: [{ type: equals, value: 'yes' }] }
  - assert: [{ type: contains, value: quick }]
  - assert: [{ type: contains, value: 42 }]
  - assert: [{ type: icontains, value: QUICK }, { type: not-icontains, value: FOX }]
  - assert: [{ type: not-contains, value: dog }]
  - assert: [{ type: contains-all, value: [fox, 42, dog] }]
  - assert: [{ type: contains-all, value: 'fox, "Quick, brown"' }]
  - assert: [{ type: not-contains-all, value: [fox, dog] }]
  - assert: [{ type: contains-any, value: [cat, '{{ text | truncate(3, true, "") }}'] }]
  - assert: [{ type: not-contains-any, value: 'cat,fox' }]
  - assert: [{ type: icontains-all, value: [THE, FOX] }, { type: icontains-any, value: [CAT, DOG] }]
  - assert: [{ type: starts-with, value: The }, { type: not-starts-with, value: Quick }]
  - assert: [{ type: regex, value: '\d{2} pounds$' }, { type: not-regex, value: '^the' }]
  - assert: [{ type: levenshtein, value: 'The quick brown fox paid 42 pounds' }]
  - assert: [{ type: levenshtein, value: 'The quick brown fox paid 42 pounds', threshold: 1 }]
  - assert: [{ type: not-levenshtein, value: Nothing alike, threshold: 3 }]
  - assert: [{ type: contains, value: '{{missing}}' }]
  - description: No assertion
    vars: { text: Anything }
