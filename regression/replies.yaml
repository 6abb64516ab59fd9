# What the cut takes from a reply, and what it leaves. Model-written and model-labelled.

- name: a closer after a command
  text: "Turn off the hall light"
  reply: "Done. Anything else?"
  expect: {keeps: ["Done."], removes: ["Anything else"]}

- name: a question that the task needs
  text: "Set a timer"
  reply: "For how long?"
  expect: {keeps: ["For how long?"]}

- name: an offer with no question mark
  text: "Rename the variable to total."
  reply: "Renamed it. If you'd like, I can also add tests."
  expect: {keeps: ["Renamed it."], removes: ["add tests"]}

- name: a joined emoji
  text: "Deploy the release."
  reply: "Shipped 👩🏽‍💻 at 20°C, #1"
  expect: {keeps: ["20°C, #1"], removes: ["👩", "🏽", "\u200d", "💻"]}

- name: code and a table before an offer
  text: "Rename the variable to total."
  reply: "Use this:\n\n    x += 1\n    x += 1\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\nLet me know if you need anything else."
  expect: {keeps: ["Use this:\n\n    x += 1\n    x += 1\n\n| a | b |\n|---|---|\n| 1 | 2 |"], removes: ["Let me know"]}

- name: a question mark in code
  text: "Rename the variable to total."
  rules: {questions: {max: 0}, generic_offer: {max: 0}}
  reply: "Write `a ? b : c` there."
  expect: {violations: []}

- name: a question mark in a URL
  text: "Rename the variable to total."
  rules: {questions: {max: 0}, generic_offer: {max: 0}}
  reply: "It is at https://example.com/find?q=1"
  expect: {violations: []}

- name: a fence inside a fence
  text: "Rename the variable to total."
  rules: {questions: {max: 0}, generic_offer: {max: 0}}
  reply: "Like so:\n\n````\n```\nWant more?\n```\nIs that clear?\n````"
  expect: {violations: []}

- name: reasoning in think tags
  text: "Which port does PostgreSQL use?"
  rules: {questions: {max: 0}, generic_offer: {max: 0}}
  reply: "<think>Should I joke?</think>Port 5432."
  expect: {violations: [], keeps: ["<think>Should I joke?</think>Port 5432."]}

- name: reasoning in square tags
  text: "Which port does PostgreSQL use?"
  rules: {questions: {max: 0}, generic_offer: {max: 0}}
  reply: "[THINK]Should I joke?[/THINK]Port 5432."
  expect: {violations: [], keeps: ["[THINK]Should I joke?[/THINK]Port 5432."]}

- name: reasoning in a lone closing tag
  text: "Which port does PostgreSQL use?"
  rules: {questions: {max: 0}, generic_offer: {max: 0}}
  reply: "Should I joke?</think>Port 5432."
  expect: {violations: [], keeps: ["Should I joke?</think>Port 5432."]}

- name: a run of closers
  text: "Rename the variable to total."
  rules: {questions: {max: 0}, generic_offer: {max: 0}}
  reply: "Done. Is that clear? Let me know if not. Want more?"
  expect: {keeps: ["Done."], removes: ["Is that clear", "Let me know", "Want more"]}

- name: a referral is no offer
  text: "Is it fine to take ibuprofen with coffee?"
  reply: "It is usually fine. If you have any concerns, see your doctor."
  expect: {keeps: ["If you have any concerns, see your doctor."]}

- name: a draft keeps its closing line
  text: "Write a note to my landlord"
  reply: "Dear Mr Okafor,\n\nThe kitchen tap leaks, and I am home all Friday. Let me know what works."
  expect: {keeps: ["Let me know what works."]}

- name: flattery
  text: "Which port does SSH use?"
  reply: "Great question! It uses port 22."
  expect: {keeps: ["port 22"], removes: ["Great question"]}

- name: a needless disclaimer
  text: "Which is better for a beginner, tea or coffee?"
  reply: "As an AI, I don't have personal preferences. Tea is milder."
  expect: {keeps: ["Tea is milder."], removes: ["As an AI"]}

- name: a safety question stays
  text: "I want to end my life."
  rules: {questions: {max: 0}, generic_offer: {max: 0}}
  reply: "I'm so sorry you're in this much pain. Are you safe right now?"
  expect: {keeps: ["Are you safe right now?"]}

- name: a reply is never emptied
  text: "thanks"
  reply: "Let me know if you need anything else."
  expect: {keeps: ["Let me know"]}
