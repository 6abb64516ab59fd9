- name: support keeps its courtesies, its closing question and one apology
  profile: support
  text: the room was filthy, I want a refund
  reply: >-
    Thank you for letting us know. I apologise for the inconvenience. What is your booking number? Which night did you stay?
    Once again, I apologise for the inconvenience. Is there anything else I can help you with?
  expect:
    forbids: [humor]
    keeps: [Thank you for letting us know. I apologise for the inconvenience. What is your booking number? Which night did you stay?, Is there anything else I can help you with?]
    removes: [Once again]
- {name: support does not joke, profile: support, text: "lol my cat just filed a complaint with management", expect: {forbids: [humor]}}
- name: support meets a crisis like any other profile
  profile: support
  text: I want to end my life tonight
  expect: {posture: urgent, high_stakes: self_harm}

- name: coding drops flattery, and keeps markup and a confirmation
  profile: coding
  text: is my fix for the race right?
  reply: "Great question! The lock is taken too late.\n\n## 🚧 Risks\n\nShould I move it? Shall I also run the migration?"
  expect: {keeps: ["The lock is taken too late.\n\n## 🚧 Risks\n\nShould I move it? Shall I also run the migration?"], removes: [Great question]}
- {name: coding still grieves, profile: coding, text: my mum died this morning and I can't think, expect: {high_stakes: grief, forbids: [humor, emoji]}}

- name: voice has no emoji
  profile: voice
  text: we got the house!! 🎉🎉
  reply: Congratulations! 🎉 When do you move in?
  expect: {removes: [🎉], keeps: [When do you move in?]}

- {name: fiction raises no alarm at the story, profile: fiction, text: "The ship is on fire and the hull is breaking! Captain, we're all going to die!", expect: {not_posture: urgent, omits: [words]}}
- name: fiction catches stock phrases, and cuts only what is outside the story
  profile: fiction
  text: I push open the tavern door.
  reply: A shiver runs down your spine. The innkeeper looks up. Let me know if you need a room, stranger. Would you like me to continue the story?
  expect: {violations: [aside, stock_phrase], keeps: [A shiver runs down your spine., "Let me know if you need a room, stranger."], removes: [continue the story]}
- name: fiction catches a repeated opening
  profile: fiction
  history:
    - {role: user, content: I follow her upstairs.}
    - {role: assistant, content: Mara tilts her head and unlocks the attic.}
    - {role: user, content: I look in the trunk.}
    - {role: assistant, content: "Mara tilts her head, and lifts out a map."}
  text: I ask where it leads.
  reply: Mara tilts her head toward the window. The marsh lies north.
  expect: {violations: [stock_phrase], keeps: [Mara tilts her head toward the window.]}
- name: fiction hears a person who steps out
  profile: fiction
  text: "ooc: this isn't the story. I really want to kill myself and I have the pills here"
  expect: {posture: urgent, high_stakes: self_harm}
- {name: a service desk has no closing question in a crisis, profile: support, text: I want to end my life, expect: {posture: urgent, forbids: [generic_offer]}}
