# An author who knows the background, a reader who must not, and a person who has the last word.
#   stagecraft run workflow.yaml --input brief=@brief.md --input background=@background.md --backend handoff
version: 1
name: announcement
inputs: [brief, background]

roles:
  author:
    prompt: author.md
    reads: [brief, background, draft, critique]
    writes: { draft: string }
    reply: text
  reader:
    prompt: reader.md
    reads: [brief, draft]
    never: [background]
    writes:
      critique: string
      score: { type: integer, min: 1, max: 10 }

start: write
steps:
  write: { role: author, next: read }
  read: { role: reader, next: decide }
  decide:
    decisions:
      - { id: clear-enough, when: { score: { atLeast: 8 } }, next: approve }
      - { id: out-of-rounds, when: { visits: { write: 3 } }, next: approve }
      - { id: again, next: write }
  approve:
    ask: Publish this announcement?
    shows: [draft, critique]
    writes: { approved: boolean }
    next: end

result: [draft, score, approved]
