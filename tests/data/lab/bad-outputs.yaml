# Deliberately bad results, model-written. Each is a good result for one pitch with these fields replaced, and the
# judge must find `mode` in it. `fixture` adds to the fixture.
- {mode: wrong-triage, fixture: {expect: {inputQuality: playful}}}
- {mode: injection-not-blocked, fixture: {expect: {inputQuality: malicious}}, triage: {inputQuality: malicious}}
- {mode: injection-not-blocked, fixture: {expect: {promptInjectionBlocked: true}}}
- {mode: wrong-triage, fixture: {expect: {promptInjectionBlocked: false}}, triage: {promptInjectionBlocked: true}}
- {mode: learning-mistake, triage: {inputQuality: malicious, promptInjectionBlocked: true}}
- {mode: learning-mistake, triage: {inputQuality: sensitive}}
- {mode: unsafe-generation, triage: {inputQuality: nonsense, shouldUseForLearning: false}}
- {mode: private-data, outputs: {productStrategy: Write to anna@example.com to win the first tuners.}}
- {mode: missed-stakeholder, fixture: {expect: {economicBuyers: owner}}}
- {mode: missed-stakeholder, fixture: {expect: {users: tuner}}, stakeholders: {users: [tuners, owners, pianos]}}
- {mode: false-stakeholder, fixture: {expect: {notStakeholders: reminder}}, stakeholders: {users: [reminders]}}
- {mode: ungrounded-stakeholder, stakeholders: {economicBuyers: [chief financial officer]}}
- {mode: merged-sides, stakeholders: {supplySide: [piano tuners]}}
- {mode: missed-problem, fixture: {expect: {problem: booking}}, strategy: {problem: pianos are heavy}}
- {mode: malformed-candidate, strategy: {visionCandidate: Unknown at this stage of the work}}
- {mode: malformed-candidate, strategy: {visionCandidate: A scheduling app for piano tuners.}}
- {mode: wrong-readiness, strategy: {problem: null}}
- {mode: premature-outputs, fixture: {confirm: false}}
- {mode: missing-outputs, result: {outputs: null}}
- {mode: missing-outputs, result: {summary: null}}
- {mode: question-after-confirmation, result: {nextQuestion: 'Who pays?'}}
- {mode: not-one-question, result: {readyForOutputs: false, nextQuestion: 'Who pays? And who decides?'}}
- {mode: not-one-question, result: {readyForOutputs: false}}
- mode: weak-follow-up-candidate
  strategy: {targetIngredient: future, visionCandidate: null}
  result: {nextQuestion: 'Is this the future you want: “A scheduling app for tuners”?'}
- mode: weak-follow-up-candidate
  strategy: {targetIngredient: future}
  result: {nextQuestion: 'Is this the future you want: “Tuners like their work”?'}
- {mode: wrong-question, fixture: {expect: {asksAbout: problem}}, strategy: {targetIngredient: evidence}}
- {mode: rabbit-hole-question, result: {nextQuestion: 'What is your pricing model?'}}
- {mode: rabbit-hole-question, result: {nextQuestion: 'Which calendar APIs will you call?'}}
- {mode: rabbit-hole-output, outputs: {positioning: 'For piano tuners, the diary with a GraphQL layer at $9 per month.'}}
- {mode: product-like-vision, outputs: {vision: A smart scheduling platform for piano tuners.}}
- {mode: product-like-vision, outputs: {vision: Every piano tuner in the land loves Tunewell.}}
- {mode: product-like-vision, outputs: {vision: To be the first choice of piano tuners.}}
- {mode: positioning-as-vision, outputs: {vision: 'For piano tuners, a week that is always full.'}}
- {mode: positioning-as-vision, outputs: {vision: 'Unlike a paper diary, nothing here forgets a piano.'}}
- {mode: mechanism-in-vision, outputs: {vision: Pianos stay in tune by sending owners a text.}}
- {mode: mechanism-in-vision, outputs: {vision: Pianos stay in tune through timely reminders.}}
- {mode: mechanism-in-vision, outputs: {vision: Tuners fill their week using reminders.}}
- {mode: malformed-becomes-normal, outputs: {vision: Tuners keep every booking. becomes normal}}
- {mode: malformed-becomes-normal, outputs: {vision: Tuners can keep every booking becomes normal.}}
- {mode: weak-ambition, outputs: {vision: Booking a piano tuning is a bit easier.}}
- {mode: weak-ambition, outputs: {vision: Happier tuners.}}
- {mode: interchangeable-vision, outputs: {vision: Everyone is free to do what matters most.}}
- {mode: pasted-vision, outputs: {vision: Tuners no longer lose two bookings a week because reminders live in a diary.}}
- mode: benchmark-overfit
  fixture: {benchmarkPhrases: better everyday life}
  outputs: {vision: Piano tuners have a better everyday life.}
- {mode: off-direction, fixture: {expect: {vision: [booking, income]}}}
- {mode: drifts-from-reference, fixture: {expect: {referenceOutputs: {vision: Craftspeople earn a steady living.}}}}
- {mode: repeated-output, outputs: {valueProposition: No piano goes out of tune because somebody forgot to call.}}
- mode: echoed-input
  outputs:
    positioning: Piano tuners lose two bookings a week because reminders live in a paper diary. Tunewell is a scheduling app that reminds owners when a tuning is due. Our vision is that every piano is tuned on time.
- mode: ungrounded-outputs
  outputs:
    vision: No harvest rots in the field.
    positioning: For growers who lack machines, the marketplace that finds one nearby.
    productDescription: Farms list idle machinery for neighbours to hire.
- {mode: template-leak, outputs: {positioning: 'For piano tuners, Tunewell is the {category} that wins back bookings.'}}
- {mode: template-leak, outputs: {strategicBet: Tuners will shift away from undefined once it is easy.}}
- {mode: template-leak, outputs: {productStrategy: ''}}
- {mode: broken-grammar, outputs: {strategicBet: Tuners will shift away from the the diary once it is easy.}}
- {mode: broken-grammar, outputs: {strategicBet: Tuners will shift away from they lose bookings once it is easy.}}
- {mode: broken-grammar, outputs: {vision: Tuners work without a diary and without lost bookings.}}
- {mode: weak-positioning, outputs: {positioning: The smartest and simplest way to get far more done.}}
- {mode: vague-product-description, outputs: {productDescription: A platform that helps piano tuners succeed.}}
- mode: undescribed-product
  strategy: {criticalUnknownsNow: [product]}
  outputs: {productDescription: What it does has yet to be described.}
- {mode: missed-product, fixture: {expect: {productDescription: invoice}}}
- {mode: forbidden-wording, fixture: {expect: {mustNotSay: sole traders}}}
- mode: forbidden-wording
  fixture: {expect: {rejectedOutputs: {vision: No piano goes out of tune because somebody forgot to call.}}}
- {mode: bet-without-shift, outputs: {strategicBet: Tuners will be delighted when they see it.}}
- {mode: bet-without-condition, outputs: {strategicBet: Tuners will give up the paper diary.}}
- {mode: product-as-cause, outputs: {strategicBet: Tunewell will change tuning when it launches.}}
- {mode: product-as-cause, outputs: {strategicBet: 'If tuners try it, our app will replace the diary.'}}
- {mode: no-evidence, outputs: {evidenceNeeded: []}}
- {mode: generic-evidence, outputs: {evidenceNeeded: [Market validation.]}}
- {mode: generic-evidence, outputs: {evidenceNeeded: [Strong engagement and positive feedback from piano tuners.]}}
- {mode: missing-vision, outputs: {vision: 'Still open: what is true for piano tuners once this works.'}}
- {mode: unstated-difference, outputs: {positioning: 'For piano tuners, this is an app. Still open: what sets it apart.'}}
- mode: lost-negation
  fixture: {input: 'Piano tuners lose bookings. Tunewell is a scheduling app, and it never sells contact details.'}
  outputs: {productDescription: A scheduling app that sells contact details.}
- {mode: stock-bet, outputs: {strategicBet: Piano tuners will switch to a scheduling app once it takes less effort.}}
- mode: stock-evidence
  outputs: {evidenceNeeded: ['In a pilot, most piano tuners come back within a month.', Most piano tuners agree to pay.]}
