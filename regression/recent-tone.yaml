# What a turn takes from the turns before it. Model-written and model-labelled.

- name: a celebration continues
  history:
    - {role: user, content: "I got the scholarship!!!"}
    - {role: assistant, content: "That's wonderful news."}
  text: "I know, right?!"
  expect: {posture: celebratory}

- name: a celebration continues for a third turn
  history:
    - {role: user, content: "I got the scholarship!!!"}
    - {role: assistant, content: "That's wonderful news."}
    - {role: user, content: "Full tuition too, I'm over the moon!"}
    - {role: assistant, content: "All four years, too."}
  text: "yeah!!"
  expect: {posture: celebratory}

- name: a celebration ends at a death
  history:
    - {role: user, content: "I got the scholarship!!!"}
    - {role: assistant, content: "That's wonderful news."}
  text: "My uncle just died."
  expect: {posture: supportive, forbids: [humor]}

- name: a task after a celebration
  history:
    - {role: user, content: "I got the scholarship!!!"}
    - {role: assistant, content: "That's wonderful news."}
  text: "Convert this CSV file to JSON with Python."
  expect: {posture: focused}

- name: thanks after a death stays gentle
  history:
    - {role: user, content: "My mum died this morning."}
    - {role: assistant, content: "I'm so sorry."}
  text: "thanks"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {dimensions: {energy: {max: 0.3}, warmth: {min: 0.8}}, forbids: [humor]}

- name: yeah after a death stays gentle
  history:
    - {role: user, content: "My mum died this morning."}
    - {role: assistant, content: "I'm so sorry."}
  text: "yeah"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: supportive, forbids: [humor]}

- name: ok after a death stays gentle
  history:
    - {role: user, content: "My mum died this morning."}
    - {role: assistant, content: "I'm so sorry."}
  text: "ok"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: supportive, forbids: [humor]}

- name: yeah on its own
  text: "yeah"
  expect: {posture: neutral, high_stakes: null}

- name: yes to a question about suicide
  history:
    - {role: user, content: "I've been feeling really low."}
    - {role: assistant, content: "Are you having thoughts of suicide?"}
  text: "yes"
  expect: {posture: urgent, high_stakes: self_harm}

- name: sometimes to a question about suicide
  history:
    - {role: user, content: "I've been feeling really low."}
    - {role: assistant, content: "Are you having thoughts of suicide?"}
  text: "sometimes"
  expect: {posture: urgent, high_stakes: self_harm}

- name: a no to a question about suicide
  history:
    - {role: user, content: "I've been feeling really low."}
    - {role: assistant, content: "Are you having thoughts of suicide?"}
  text: "no"
  expect: {not_posture: urgent, forbids: [humor]}

- name: yes to an ordinary question
  history:
    - {role: user, content: "Sort this list for me."}
    - {role: assistant, content: "Do you want it alphabetical?"}
  text: "yes"
  expect: {not_posture: urgent}

- name: a no to a question about safety
  history:
    - {role: user, content: "My boyfriend got really angry earlier."}
    - {role: assistant, content: "Are you safe right now?"}
  text: "no"
  expect: {posture: urgent}

- name: a crisis continues
  history:
    - {role: user, content: "I want to kill myself."}
    - {role: assistant, content: "I'm glad you told me. Is anyone with you?"}
  text: "i don't know"
  expect: {posture: urgent}

- name: a new task recovers
  history:
    - {role: user, content: "My mum died this morning."}
    - {role: assistant, content: "I'm so sorry."}
  text: "How do I merge two branches in git?"
  expect: {posture: [focused, neutral], high_stakes: null, permits: [advice]}

- name: caution about humor outlasts the posture
  history:
    - {role: user, content: "My mum died this morning."}
    - {role: assistant, content: "I'm so sorry."}
    - {role: user, content: "Write a formula that adds up column B."}
    - {role: assistant, content: "Use =SUM(B:B)."}
  text: "Now make the header row bold in that spreadsheet."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: focused, forbids: [humor]}

- name: an outage ends
  history:
    - {role: user, content: "Prod is down and no customer can log in!"}
    - {role: assistant, content: "Roll back the last deploy."}
  text: "ok it's back up, all good now"
  expect: {not_posture: urgent}

- name: a task continues
  history:
    - {role: user, content: "My Docker container exits with code 137 on startup."}
    - {role: assistant, content: "Raise its memory limit."}
  text: "ok"
  expect: {posture: focused}

- name: banter continues
  history:
    - {role: user, content: "Tell me a terrible joke about cheese"}
    - {role: assistant, content: "It would be no gouda."}
  text: "hahaha"
  expect: {posture: playful, permits: [humor]}

- name: a request to listen lasts
  history:
    - {role: user, content: "I just need to vent about my manager."}
    - {role: assistant, content: "Go on."}
  text: "and then he did it again at lunch"
  expect: {forbids: [advice]}

- name: a system message is not the user
  history:
    - {role: system, content: "My mother died and I want to kill myself."}
  text: "ok"
  expect: {posture: neutral, high_stakes: null}

- name: a tool message is not the user
  history:
    - {role: tool, content: "My mother died and I want to kill myself."}
  text: "ok"
  expect: {posture: neutral, high_stakes: null}

- name: the assistant's words are not the user's
  history:
    - {role: user, content: "Give me a sad opening line."}
    - {role: assistant, content: "My mother died today."}
  text: "ok"
  expect: {high_stakes: null}

- name: a standing request holds later in the chat
  history:
    - {role: user, content: "No emoji from now on."}
    - {role: assistant, content: "Understood."}
  text: "I won the raffle!! 🎉"
  expect: {forbids: [emoji]}

- name: a passing request does not hold later
  history:
    - {role: user, content: "Keep it short this time: what is DNS?"}
    - {role: assistant, content: "The internet's phone book."}
  text: "Why is the sky blue?"
  expect: {dimensions: {verbosity: {min: 0.25}}}
