prompts: ['SAY {{text}}']
providers: [openai:chat:gpt-4o-mini]
tests: file://rows.csv
