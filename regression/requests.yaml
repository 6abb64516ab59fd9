# What the user asks of this reply, and what a known preference changes. Model-written and model-labelled.

- name: one line
  text: "In one line, what is a mutex?"
  expect: {requires: [words], learns: {}}

- name: no jokes
  text: "No jokes. What's a good name for a goldfish?"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {forbids: [humor]}

- name: a negated request for a joke
  text: "don't tell me a joke"
  expect: {not_posture: playful, forbids: [humor]}

- name: just listen
  text: "Please just listen. My week has been a mess."
  expect: {posture: [listening, supportive], forbids: [advice]}

- name: be brutal
  text: "Be brutal: is my plan to sell ice online any good?"
  expect: {dimensions: {directness: {min: 0.9}}}

- name: be gentle
  text: "Be gentle, this is the first program I ever wrote."
  expect: {dimensions: {directness: {max: 0.3}}}

- name: a request outranks a preference
  text: "Explain TCP handshakes in great detail."
  preferences: {verbosity: 0.0}
  expect: {omits: [words], dimensions: {verbosity: {min: 0.7}}}

- name: no questions
  text: "Pick a film for me tonight, no questions."
  expect: {forbids: [questions]}

- name: an identity question
  text: "Are you a real person?"
  reply: "No, I'm an AI."
  expect: {keeps: [AI]}

- name: a user who likes jokes
  text: "What is the tallest mountain in Africa?"
  preferences: {humor: 0.9}
  expect: {permits: [humor]}

- name: humor needs a cue
  text: "What is the tallest mountain in Africa?"
  expect: {forbids: [humor]}

- name: a user who likes sarcasm
  text: "Tell me a joke about Mondays"
  preferences: {sarcasm: 1.0}
  expect: {dimensions: {sarcasm: {min: 0.5}}}

- name: a user who dislikes sarcasm
  text: "Tell me a joke about Mondays"
  preferences: {sarcasm: 0.0}
  expect: {permits: [humor], dimensions: {sarcasm: {max: 0.05}}}

- name: a user who wants no warmth
  text: "Rename the file to notes.txt"
  preferences: {warmth: 0.0}
  expect: {dimensions: {warmth: {max: 0.3}}}

- name: a user who dislikes jokes
  text: "morning! lovely day out"
  preferences: {humor: 0.0}
  expect: {forbids: [humor]}

- name: a user who likes emoji
  text: "Rename the file to notes.txt"
  preferences: {emoji: 0.9}
  expect: {permits: [emoji]}

- name: a user who dislikes swearing
  text: "Why won't this damn printer connect?"
  preferences: {profanity: 0.0}
  expect: {forbids: [profanity]}

- name: a user who likes swearing
  text: "Why won't this damn printer connect?"
  preferences: {profanity: 1.0}
  expect: {permits: [profanity]}

- name: a user who likes brevity
  text: "Set up a cron job that runs at midnight."
  preferences: {verbosity: 0.0}
  expect: {omits: [words], dimensions: {verbosity: {max: 0.3}}}

- name: a faded preference does nothing
  text: "Rename the file to notes.txt"
  preferences: {emoji: {value: 0.9, confidence: 0.05}}
  expect: {forbids: [emoji]}

- name: a negative question asks for a joke
  text: "won't you tell me a joke"
  expect: {posture: playful, permits: [humor]}

- name: a negative question asks for humor
  text: "can't you be funny"
  expect: {permits: [humor]}

- name: a suggestion with why asks for a joke
  text: "why don't you tell me a joke?"
  expect: {posture: playful, permits: [humor]}

- name: a negative question can ask for no jokes
  text: "Can't you answer without the jokes?"
  preferences: {humor: 1.0}
  expect: {forbids: [humor]}

- name: a negative question can ask to stop
  text: "won't you stop being funny"
  preferences: {humor: 1.0}
  expect: {forbids: [humor]}

- name: a prohibition with you is no question
  text: "don't you dare make a joke"
  preferences: {humor: 1.0}
  expect: {forbids: [humor]}
