- role: system
  content: Be brief.
- role: user
  content: 'SAY yaml {{text}}'
