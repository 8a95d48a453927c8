prompts: ['SAY {{text}}']
providers: [openai:chat:gpt-4o-mini]
defaultTest:
  assert:
    - { type: is-json, metric: is }
    - { type: not-is-json, metric: isNot }
    - { type: is-json, value: file://team.json, metric: fits }
    - { type: not-is-json, value: file://team.json, metric: misfits }
    - { type: contains-json, metric: has }
    - { type: not-contains-json, metric: hasNot }
    - { type: contains-json, value: { type: object, required: [team] }, metric: hasTeam }
    - { type: not-contains-json, value: 'required: [team]', metric: hasNoTeam }
    - { type: equals, value: { team: bug, tags: [1] }, metric: same }
tests:
  - vars:
      text:
        - '{"tags": [1], "team": "bug"}'
        - '{"team": "sales"}'
        - '{"team": "bug", "mail": "nobody"}'
        - '[1, 2]'
        - 'null'
        - 'No JSON here'
        - "```json\n{\"team\": \"bug\"}\n```"
        - 'First {"a": 1} and then {"team": {"name": "bug"} } at last'
        - "Loosely: {team: 'bug',}"
        - 'Cut off: {"team": "bug", "more": {"a": 1'
