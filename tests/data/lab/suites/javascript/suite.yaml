prompts: ['SAY {{text}}']
providers: [openai:chat:gpt-4o-mini]
defaultTest:
  vars: { text: one two three, limit: 3 }
tests:
  - assert: [{ type: javascript, value: 'output.split(" ").length === context.vars.limit' }]
  - assert: [{ type: not-javascript, value: 'output.length > {{limit}};' }]
  - assert: [{ type: javascript, value: '0.25' }]
  - assert: [{ type: javascript, value: '0.25', threshold: 0.5 }]
  - assert: [{ type: not-javascript, value: '0.25', threshold: 0.5 }]
  - assert: [{ type: javascript, value: '0' }]
  - assert: [{ type: javascript, value: '({ pass: false, score: 0.9, reason: "No." })' }]
  - assert: [{ type: javascript, value: 'const words = output.split(" "); words.length / 4' }]
  - assert:
      - type: javascript
        config: { word: two }
        value: |
          const { word } = context.config;
          return output.includes(word) && context.prompt.startsWith('SAY');
  - assert: [{ type: javascript, value: 'JSON.parse(output).a' }]
  - assert: [{ type: not-javascript, value: 'JSON.parse(output).a' }]
  - assert: [{ type: javascript, value: 'output.toUpperCase()' }]
  - assert: [{ type: javascript, value: file://same.mjs }]
  - assert: [{ type: javascript, value: 'file://checks.mjs:short' }]
  - assert: [{ type: javascript, value: file://old.cjs }]
  - assert: [{ type: equals, value: 'file://checks.mjs:expected' }]
