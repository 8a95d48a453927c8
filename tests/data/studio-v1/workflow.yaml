# The Design Studio. This file is compiled into the graph that runs, so an edit here changes the run.
# To use your own, copy it into your project or pass --workflow. docs/studio.md explains every key.
version: 1

start: probe
steps:
  probe: { next: plan }
  plan: { next: assign }
  assign: { next: explore }
  explore: { next: select }
  select: { next: direct }
  direct: { next: build }
  build: { next: preflight }
  preflight: { next: evaluate }
  evaluate: { next: decide }
  decide:
    on: { REFINE: direct, PIVOT: assign, SHIP: shortlist, HALT: accept }
  shortlist:
    on: { chosen: review, none: accept }
  review:
    on: { pass: accept, hold: correct }
  correct: { next: confirm }
  confirm: { next: accept }
  accept:
    on: { accepted: codify, rejected: report }
  codify: { next: report }
  report: { next: publish }
  publish: { next: end }

# A role's request holds the fields under `reads` and nothing else. The Orchestrator is code, and needs no grant.
roles:
  planner:
    prompt: agents/studio/planner.md
    tier: large
    maxTurns: 12
    reads:
      - brief
      - answer
      - product
      - copy
      - designSystem
      - projectNotes
      - projectFiles
      - baselineText
      - baselineFindings
      - baselineScreenshots
    writes: [plan]
    tools: [list_files, read_file]
  visual-director:
    prompt: agents/studio/visual-director.md
    tier: large
    maxTurns: 2
    reads:
      - brief
      - answer
      - product
      - copy
      - designLanguage
      - baselineText
      - baselineScreenshots
      - surfaceBrief
      - guidance
      - catalogueSample
      - cataloguePictures
      - successCriteria
      - rejectedDirections
      - selectedDirection
      - designDescription
      - critique
      - screenshots
    writes: [directions, contract]
    tools: []
  builder:
    prompt: agents/studio/builder.md
    tier: large
    maxTurns: 40
    reads:
      - brief
      - answer
      - product
      - copy
      - designSystem
      - projectNotes
      - baselineText
      - baselineFindings
      - spec
      - surfaceBrief
      - successCriteria
      - builderNotes
      - projectFiles
      - designDescription
      - mechanicalFindings
      - heldFindings
    writes: [site]
    tools:
      - list_files
      - read_file
      - write_file
      - edit_file
      - copy_file
      - delete_file
      - add_font
      - diagnostics
      - restart
      - ask_sanity_check
      - ask_browser_tester
      - ask_consultant
  evaluator:
    prompt: agents/studio/evaluator.md
    tier: large
    maxTurns: 10
    reads: [product, surfaceBrief, guidance, successCriteria, screenshots, zones]
    writes: [observation]
    tools: [click, hover, type, key, scroll, resize]
  reviewer:
    prompt: agents/studio/reviewer.md
    tier: large
    maxTurns: 2
    reads: [product, surfaceBrief, successCriteria, selectedDirection, heldFindings, screenshots]
    writes: [verdict]
    tools: []

# The Builder asks these through its ask_… tools. Leave one out and its tool is gone. docs/specialists.md has more.
specialists:
  sanity-check:
    prompt: agents/specialists/sanity-check.md
    tier: standard
    maxTurns: 5
    maxUses: 1
    reads: [spec, projectNotes, builderNotes, projectFiles]
    writes: [advice]
    tools: [list_files, read_file]
  browser-tester:
    prompt: agents/specialists/browser-tester.md
    tier: standard
    maxTurns: 8
    maxUses: 2
    reads: []
    writes: [trial]
    tools: [click, hover, type, key, scroll, resize]
  consultant:
    prompt: agents/specialists/consultant.md
    maxUses: 5
    reads: []
    writes: [advice]
    tools: []

viewports:
  - { name: desktop, width: 1440, height: 900 }
  - { name: mobile, width: 390, height: 844 }

criteria:
  designQuality: { weight: 2, floor: 7 }
  originality: { weight: 2, floor: 7 }
  craft: { weight: 1, floor: 7 }
  functionality: { weight: 1, floor: 7 }
# The most that craft and functionality can score while a primary finding is open.
primaryFindingCap: 5

budgets:
  quick: { builds: 2, pivots: 0 }
  standard: { builds: 4, pivots: 1 }
  ambitious: { builds: 6, pivots: 2 }
  explicit: { minBuilds: 1, maxBuilds: 8, pivots: 1 }
correctionBatches: 1

# The first row whose conditions all hold decides.
decisions:
  - id: earlier-build-stands
    when: { evaluated: false, earlierEvaluated: true }
    decide: SHIP
  - id: nothing-evaluated
    when: { evaluated: false, earlierEvaluated: false }
    decide: HALT
  - id: floor-met
    when: { primaryOpen: false, floorsMet: true }
    decide: SHIP
  - id: budget-exhausted
    when: { buildsRemain: false }
    decide: SHIP
  - id: primary-finding-open
    when: { primaryOpen: true }
    decide: REFINE
  - id: unoriginal
    when: { originalityAtMost: 4, pivotRemains: true, pinned: false }
    decide: PIVOT
  - id: originality-stalled
    when:
      originalityStalled: { under: 6, movedAtMost: 0.5, builds: 2 }
      pivotRemains: true
      pinned: false
    decide: PIVOT
  - id: below-floor
    when: {}
    decide: REFINE

# Three directions count as equally specified and materially different within these limits.
directions: { maxLengthRatio: 2, maxSharedWords: 0.5, minDifferentAxes: 3 }

# The share of pixels below which a REFINE changed nothing, and a PIVOT looks the same.
change: { unchangedBelow: 0.0001, sameLookBelow: 0.02 }

# The Planner picks the class. It chooses guidance and default success criteria, never a style.
surfaces:
  persuade:
    guidance: references/surfaces/persuade.md
    criteria:
      - The first screen says what is offered, who it is for and what to do next.
      - The main action can be found and used at every viewport.
  operate:
    guidance: references/surfaces/operate.md
    criteria:
      - The main task can be completed with a pointer and with the keyboard, at every viewport.
      - Every action shows its result, and the current state is always visible.
  read:
    guidance: references/surfaces/read.md
    criteria:
      - Long passages are comfortable to read at every viewport.
      - A reader can tell where they are and reach any section.
  experience:
    guidance: references/surfaces/experience.md
    criteria:
      - The central experience begins without instructions and responds to the visitor.
      - The content can be reached at every viewport without relying on motion.
