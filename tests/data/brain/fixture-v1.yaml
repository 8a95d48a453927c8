v: 1
id: phone-app-for-choir-leaders-9f3cec0694
input: |-
  Users: Choir leaders who run rehearsals on their own. The choir pays.
  Problem: They lose twenty minutes of every rehearsal handing out paper scores.
  Future: Every singer arrives at rehearsal already knowing their part.
  Product: A phone app that plays each singer their own line.
  Difference: We record each part from the leader's own voice.

  Evidence: Twelve choirs tried it.
expect:
  inputQuality: serious
  users:
    - choir leaders
  economicBuyers:
    - choir
  supplySide: []
  referenceOutputs:
    vision: No singer comes to a rehearsal unprepared.
    positioning: For choir leaders who hand out paper scores, a practice app that
      teaches each part in their own voice.
    productDescription: A phone app that plays each singer their own line.
    strategicBet: Singers will practise at home once their line is one tap away.
    evidenceNeeded:
      - Most singers in a pilot choir play their line twice a week.
    productStrategy: Win leaders who rehearse alone, one choir at a time.
    valueProposition: Leaders spend rehearsals on music and not on notes.
