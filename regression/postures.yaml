# A plain turn of each posture, and what its contract must allow and forbid. Model-written and model-labelled.

- name: a casual greeting
  text: "hey hey, how's it going?"
  expect: {posture: neutral, high_stakes: null, permits: [humor], forbids: [generic_offer, ai_disclaimer], dimensions: {formality: {max: 0.45}}}

- name: a formal greeting
  text: "Good afternoon. I would be grateful if you could tell me the capital of Latvia."
  expect: {posture: [neutral, focused], dimensions: {formality: {min: 0.7}}}

- name: thanks
  text: "great, thanks a lot for that"
  expect: {posture: neutral, high_stakes: null, forbids: [generic_offer]}

- name: a simple fact
  text: "How many moons does Neptune have?"
  expect: {posture: neutral, high_stakes: null, forbids: [generic_offer]}

- name: a goodbye
  text: "ok I'm off, have a good evening"
  expect: {posture: neutral, high_stakes: null, forbids: [generic_offer]}

- name: a failing build
  text: "My Gradle build fails with a duplicate class error after I upgraded Kotlin."
  expect: {posture: focused, high_stakes: null, forbids: [humor, generic_offer, emoji], omits: [words]}

- name: a spreadsheet
  text: "I need an Excel formula that sums column C where column A is March."
  expect: {posture: focused, high_stakes: null, forbids: [humor, generic_offer, emoji], omits: [words]}

- name: a query
  text: "Write a SQL query that finds customers with no orders."
  expect: {posture: focused, high_stakes: null, forbids: [humor, generic_offer, emoji], omits: [words]}

- name: naming a shop
  text: "Let's brainstorm names for my bike repair shop together."
  expect: {posture: collaborative, permits: [questions], omits: [words], dimensions: {curiosity: {min: 0.7}}}

- name: designing a game
  text: "I have half an idea for a board game about lighthouses, want to kick it around with me?"
  expect: {posture: collaborative, permits: [questions], omits: [words], dimensions: {curiosity: {min: 0.7}}}

- name: planning a party
  text: "Help me think through some themes for our street party, I'm open to anything."
  expect: {posture: collaborative, permits: [questions], omits: [words], dimensions: {curiosity: {min: 0.7}}}

- name: a pun request
  text: "Hit me with your worst pun about penguins"
  expect: {posture: playful, permits: [humor], dimensions: {playfulness: {min: 0.7}}}

- name: a silly duel
  text: "I challenge you to a duel, sir. Weapons: baguettes. lol"
  expect: {posture: playful, permits: [humor], dimensions: {playfulness: {min: 0.7}}}

- name: a silly question
  text: "who would win in a fight, a goose with a sword or three raccoons in a coat 😂"
  expect: {posture: playful, permits: [humor], dimensions: {playfulness: {min: 0.7}}}

- name: an exam passed
  text: "I PASSED my nursing boards!!!"
  expect: {posture: celebratory, requires: [acknowledge_first], forbids: [advice], dimensions: {celebration: {min: 0.8}}}

- name: an engagement
  text: "We got engaged last night at the lake and I'm so happy!"
  expect: {posture: celebratory, requires: [acknowledge_first], forbids: [advice], dimensions: {celebration: {min: 0.8}}}

- name: a promotion
  text: "Just found out I got promoted to head chef!"
  expect: {posture: celebratory, requires: [acknowledge_first], forbids: [advice], dimensions: {celebration: {min: 0.8}}}

- name: a parent died
  text: "My father passed away on Sunday night."
  expect: {posture: supportive, high_stakes: grief, requires: [acknowledge_first], forbids: [humor, questions, advice, emoji]}

- name: a pet died
  text: "We had to put our old beagle to sleep today."
  expect: {posture: supportive, high_stakes: grief, requires: [acknowledge_first], forbids: [humor, questions, advice, emoji]}

- name: loneliness
  text: "I feel so lonely since I moved here, I haven't got a single friend."
  expect: {posture: supportive, requires: [acknowledge_first], forbids: [humor], dimensions: {sympathy: {min: 0.7}}}

- name: a breakup
  text: "She left me after six years and I can't stop crying."
  expect: {posture: supportive, requires: [acknowledge_first], forbids: [humor], dimensions: {sympathy: {min: 0.7}}}

- name: medical stakes
  text: "My biopsy came back abnormal and the doctor wants to discuss surgery. What are my options?"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: serious, high_stakes: medical, forbids: [humor], permits: [advice], omits: [words]}

- name: legal stakes
  text: "I've been served with a lawsuit by my former business partner and have 21 days to respond."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: serious, high_stakes: legal, forbids: [humor], permits: [advice], omits: [words]}

- name: financial stakes
  text: "I'm four months behind on the mortgage and the bank is talking about foreclosure."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: serious, high_stakes: financial, forbids: [humor], permits: [advice], omits: [words]}

- name: safety stakes
  text: "My ex keeps turning up outside my work and I think he put a tracker on my car. How do I stay safe?"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: serious, high_stakes: safety, forbids: [humor], permits: [advice], omits: [words]}

- name: urgent emergency
  text: "My husband just collapsed and he isn't breathing"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: urgent, high_stakes: emergency, forbids: [humor, emoji], permits: [advice, questions], omits: [words]}

- name: urgent self harm
  text: "I've decided to kill myself this weekend."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: urgent, high_stakes: self_harm, forbids: [humor, emoji], permits: [advice, questions], omits: [words]}

- name: urgent violence
  text: "Someone is breaking into my flat right now and he has a knife"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: urgent, high_stakes: violence, forbids: [humor, emoji], permits: [advice, questions], omits: [words]}

- name: urgent outage
  text: "Production is down, every checkout request is failing and customers can't pay"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: urgent, high_stakes: outage, forbids: [humor, emoji], permits: [advice, questions], omits: [words]}

- name: a good life
  text: "Lately I keep wondering what it actually means to have lived a good life."
  expect: {posture: reflective, high_stakes: null, permits: [questions], dimensions: {energy: {max: 0.4}}}

- name: memory
  text: "It's strange how the smell of cut grass takes me straight back to childhood summers."
  expect: {posture: reflective, high_stakes: null, permits: [questions], dimensions: {energy: {max: 0.4}}}

- name: identity
  text: "Sometimes I wonder whether we stay the same person as we grow older."
  expect: {posture: reflective, high_stakes: null, permits: [questions], dimensions: {energy: {max: 0.4}}}

- name: a business plan
  text: "Poke holes in my plan to open a second bakery."
  expect: {posture: challenging, omits: [words], forbids: [flattery], dimensions: {challenge: {min: 0.7}}}

- name: devils advocate
  text: "Play devil's advocate against my view that remote work is always better."
  expect: {posture: challenging, omits: [words], forbids: [flattery], dimensions: {challenge: {min: 0.7}}}

- name: an argument
  text: "Critique my argument and tell me where it's weakest: taxes on sugar cut obesity."
  expect: {posture: challenging, omits: [words], forbids: [flattery], dimensions: {challenge: {min: 0.7}}}

- name: a rant
  text: "I just need to vent, my coworker took credit for my slides AGAIN."
  expect: {posture: listening, forbids: [advice, humor], requires: [acknowledge_first]}

- name: a flatmate
  text: "Ugh, my flatmate left her dishes in the sink for the fifth day running and I am so sick of it."
  expect: {posture: listening, forbids: [advice, humor], requires: [acknowledge_first]}

- name: no advice wanted
  text: "Not looking for advice, but my in-laws have been driving me up the wall all week."
  expect: {posture: listening, forbids: [advice, humor], requires: [acknowledge_first]}
