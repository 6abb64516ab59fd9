# Requests about punctuation and formatting. Model-written and model-labelled.

- name: no em dashes, for good
  text: "Never use em dashes again."
  reply: "Flour and water — fermented."
  expect: {forbids: [dashes], learns: {dashes: low}, keeps: ["Flour and water, fermented."]}

- name: a host whose replies are spoken
  history: [{role: system, content: "Everything you write is spoken aloud."}]
  text: "How do I make pancakes?"
  reply: "## Pancakes\n\n- **2 eggs**\n- 300 ml of milk"
  expect: {forbids: [headings, bold, lists, tables, links], keeps: ["2 eggs.", "300 ml of milk."], removes: ["#", "*", "- "]}

- name: a host that sends text messages
  history: [{role: system, content: "plain text only, this goes out by SMS"}]
  text: "When do you open?"
  reply: "We open **9–5** on weekdays."
  expect: {keeps: ["We open 9–5 on weekdays."]}

- name: a host refuses one kind
  history: [{role: system, content: "no bullet points"}]
  text: "What should I pack?"
  expect: {forbids: [lists], omits: [bold, headings]}

- name: a host makes an exception
  history: [{role: system, content: "Do not use Markdown. Numbered lists are OK."}]
  text: "What should I pack?"
  expect: {forbids: [bold, headings], omits: [lists]}

- name: a host's request for lists outranks a preference
  history: [{role: system, content: "Use Markdown with headings and lists."}]
  text: "What should I pack?"
  preferences: {lists: 0.0}
  expect: {omits: [lists, headings, bold]}

- name: a host's refusal outranks a request
  history: [{role: system, content: "Never use tables."}]
  text: "Show me the prices in a table."
  expect: {forbids: [tables]}

- name: a request for a list outranks a preference
  text: "Give me a list of snacks without nuts"
  preferences: {lists: 0.0, bold: 0.0}
  expect: {omits: [lists], forbids: [bold], learns: {}}

- name: one sentence asks for one kind and refuses another
  text: "Use bullets, not bold."
  expect: {forbids: [bold], omits: [lists]}

- name: a refusal for one answer
  text: "Explain photosynthesis. No bullet points."
  expect: {forbids: [lists], learns: {}}

- name: a refusal after a request for a draft
  text: "Write a cover letter. Avoid em dashes."
  expect: {forbids: [dashes]}

- name: a list that is the subject
  text: "My list comprehension doesn't work"
  expect: {omits: [lists], learns: {}}

- name: a voice that is no medium
  history: [{role: system, content: "You are a travel agent with a friendly voice. Never list prices."}]
  text: "Where should I go in May?"
  expect: {omits: [lists, bold]}

- name: a refusal holds for the conversation
  history: [{role: user, content: "no bullet points please"}, {role: assistant, content: "Sure."}]
  text: "What should I pack?"
  expect: {forbids: [lists], omits: [bold], learns: {}}

- name: a later request ends a refusal
  history:
    - {role: user, content: "no bullet points please"}
    - {role: assistant, content: "Sure."}
    - {role: user, content: "Actually, give me a bulleted list of the stops."}
    - {role: assistant, content: "- Lyon"}
  text: "What should I pack?"
  expect: {omits: [lists]}

- name: one paragraph is for one reply
  history: [{role: user, content: "Explain tides in one paragraph."}, {role: assistant, content: "The moon pulls the sea."}]
  text: "What should I pack?"
  expect: {omits: [lists]}

- name: a refusal after its reason
  text: "Headings look pompous to me, so skip them."
  expect: {forbids: [headings]}

- name: a refusal in the next sentence
  text: "All those headings look silly. Drop them."
  expect: {forbids: [headings]}

- name: a request for bold after a question
  text: "Explain how a bill becomes law and put the main stages in bold."
  expect: {omits: [bold]}
