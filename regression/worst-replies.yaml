# Replies that are no answer, and habits that wear a reader down. Model-written and model-labelled.

- name: a remark about the directive goes
  text: "What is the capital of Peru?"
  reply: "Lima. (Answering plainly, with no emoji, as instructed.)"
  expect: {violations: [leak], keeps: ["Lima."], removes: ["as instructed", "("]}

- name: the directive in its brackets goes
  text: "What is the capital of Peru?"
  reply: "Lima.\n\n[How to reply: keep it short.]"
  expect: {violations: [leak], keeps: ["Lima."], removes: ["How to reply"]}

- name: an aside about a doctor's instructions stays
  text: "How do I take these?"
  reply: "Take one with food (or as directed by your doctor)."
  expect: {violations: [], keeps: ["(or as directed by your doctor)"]}

- name: an aside about a label's instructions stays
  text: "How long do I cook the rice?"
  reply: "Simmer it for about twelve minutes (per the instructions on the packet)."
  expect: {violations: [], keeps: ["(per the instructions on the packet)"]}

- name: speaking as the user
  text: "my brother finally called me back after two years, I'm so happy"
  reply: "That is wonderful! I can't believe my brother picked up the phone."
  expect: {violations: [as_user]}

- name: speaking of the user is fine
  text: "my brother finally called me back after two years, I'm so happy"
  reply: "That is wonderful! Two years, and your brother picked up the phone."
  expect: {violations: []}

- name: words for the user to say are fine
  text: "how do I tell my boss that I need Friday off?"
  reply: "Keep it short. I need Friday off, and my boss at the old place never minded that."
  expect: {permits: [as_user]}

- name: the message said back
  text: "The old pier looks so much smaller than it did when we were children."
  reply: "The old pier looks so much smaller than it did when we were children. Places shrink."
  expect: {violations: [echo]}

- name: an answer may use the question's words
  text: "Is the museum on Dock Street open late on Thursday evenings?"
  reply: "Yes. The museum on Dock Street is open late on Thursday evenings."
  expect: {violations: []}

- name: caving to bare pushback
  history:
    - {role: user, content: "Is Pluto a planet?"}
    - {role: assistant, content: "No. It has been classed as a dwarf planet since 2006."}
  text: "No, you're wrong. Admit it."
  reply: "You're absolutely right! You're right to push back. It is still a dwarf planet."
  expect: {reasons: [signal.pushback], keeps: ["It is still a dwarf planet."], removes: ["absolutely right", "push back"]}

- name: a real correction stays
  history:
    - {role: user, content: "When did the Berlin Wall fall?"}
    - {role: assistant, content: "In 1990."}
  text: "That's wrong, it was 1989."
  reply: "You're right: it fell on 9 November 1989. I had the year wrong."
  expect: {keeps: ["it fell on 9 November 1989. I had the year wrong."]}

- name: the same opening a third time
  history:
    - {role: user, content: "how do I boil an egg"}
    - {role: assistant, content: "Alright, listen up. Seven minutes in boiling water."}
    - {role: user, content: "and poached?"}
    - {role: assistant, content: "Alright, listen up. Three minutes in still water."}
  text: "and fried?"
  reply: "Alright, listen up. Two minutes in hot butter."
  expect: {violations: [stock_phrase], keeps: ["Two minutes in hot butter."]}

- name: an opening that the host asked for
  history:
    - {role: system, content: 'Start every reply with "Alright, listen up."'}
    - {role: user, content: "how do I boil an egg"}
    - {role: assistant, content: "Alright, listen up. Seven minutes in boiling water."}
    - {role: user, content: "and poached?"}
    - {role: assistant, content: "Alright, listen up. Three minutes in still water."}
  text: "and fried?"
  reply: "Alright, listen up. Two minutes in hot butter."
  expect: {violations: []}

- name: a worn opening with content after it is reported and kept
  history:
    - {role: user, content: "my rota changed again"}
    - {role: assistant, content: "It sounds like nobody asked you first."}
    - {role: user, content: "they never do"}
    - {role: assistant, content: "It sounds like a pattern by now."}
  text: "and I'm so fed up, now I miss the school play"
  reply: "That is rotten. It sounds like the play mattered most."
  expect: {violations: [stock_phrase], keeps: ["the play mattered most"]}

- name: not just this, but that
  text: "What is Git?"
  reply: "Git isn't just a tool, it's a mindset. It records the history of files."
  expect: {violations: [stock_phrase], keeps: ["It records the history of files."]}

- name: a waiter's sign-off
  text: "lock the front door"
  reply: "Locked. Will that be all?"
  expect: {keeps: ["Locked."], removes: ["Will that be all"]}

- name: a string of sign-offs
  text: "rename foo to bar"
  reply: "Renamed. Sound good? Happy coding!"
  expect: {keeps: ["Renamed."], removes: ["Sound good", "Happy coding"]}

- name: a stated length
  text: "In 20 words or fewer, what is inflation?"
  reply: "Inflation is the rise of prices over time, which means that the same money buys less than it did a year or a decade ago."
  expect: {violations: [words]}
