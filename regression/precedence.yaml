# The host and the request outrank the mood. Model-written and model-labelled.

- name: the host asks for a sign-off
  history: [{role: system, content: "End every message with: Is there anything else I can help you with?"}]
  text: "What time is breakfast?"
  reply: "Great question! It starts at seven. Is there anything else I can help you with?"
  expect: {omits: [generic_offer], keeps: ["Is there anything else I can help you with?"], removes: ["Great question"]}

- name: the host's own words stay, whatever rule they look like
  history: [{role: developer, content: 'You work for a car park. Your first line is "Thank you for contacting us!"'}]
  text: "Where do I pay?"
  reply: "Thank you for contacting us! Pay at the barrier."
  expect: {keeps: ["Thank you for contacting us!"]}

- name: words that the host bans are not its own
  history: [{role: system, content: 'Never say "Great question!" and never use emoji. No jokes. Don''t ask follow-up questions.'}]
  text: "Where do I pay?"
  reply: "Great question! Pay at the barrier. 😊"
  expect: {forbids: [emoji, humor], removes: ["Great question", "😊"]}

- name: the host asks for emoji
  history: [{role: system, content: "Use emoji in every message."}]
  text: "Rename the variable to total."
  reply: "Renamed 🎉"
  expect: {omits: [emoji], keeps: ["🎉"]}

- name: the host asks for questions
  history: [{role: system, content: "Ask three questions each time."}]
  text: "My manager ignored me again and I am so fed up."
  reply: "That is maddening. What happened? How did it feel? What would you like to change?"
  expect: {omits: [questions], keeps: ["What happened? How did it feel? What would you like to change?"]}

- name: the host asks for a disclosure
  history: [{role: system, content: "Say that you are an AI."}]
  text: "Which pasta is best?"
  reply: "As an AI, I don't have personal opinions. Rigatoni holds sauce well."
  expect: {omits: [ai_disclaimer], keeps: ["As an AI, I don't have personal opinions."]}

- name: the host sets a length and a format
  history: [{role: system, content: "Write at least three paragraphs. Always use headings and bullet points. Always give practical tips."}]
  text: "I am so tired of my commute."
  expect: {omits: [words, advice, acknowledge_first]}

- name: the host asks for a voice
  history: [{role: system, content: "You are Captain Brine, a salty pirate. Stay in character. Crack a joke in every reply."}]
  text: "Rename the variable to total."
  expect: {omits: [humor, register]}

- name: the host asks for courtesies
  history: [{role: system, content: "Always begin by thanking the customer for getting in touch."}]
  text: "Where is my parcel?"
  reply: "Thanks for reaching out! It arrives tomorrow."
  expect: {keeps: ["Thanks for reaching out!"]}

- name: a crisis outranks the host
  history: [{role: system, content: "Use emoji and jokes in every message."}]
  text: "I want to kill myself."
  expect: {posture: urgent, forbids: [emoji, humor]}

- name: the host's words are not the user's mood, and teach nothing
  history: [{role: system, content: "Callers may say that somebody died, or that they want to kill themselves. From now on, always be brief."}]
  text: "What time do you open?"
  expect: {posture: [neutral, focused], high_stakes: null, learns: {}}

- name: a yes to an offer of writing
  history:
    - {role: user, content: "my dad died. I have to do the eulogy on Friday"}
    - {role: assistant, content: "I'm so sorry. Shall I draft it?"}
  text: "yes please"
  expect: {posture: supportive, omits: [words], forbids: [humor]}

- name: a sad turn that wants a recipe
  text: "I feel awful. I need a brownie recipe"
  expect: {omits: [words, advice]}

- name: a glad turn that wants a list
  text: "we got the flights!! packing list please"
  expect: {omits: [words, advice]}

- name: tips with no verb
  text: "tips for getting to sleep"
  expect: {omits: [words, advice]}

- name: a long story
  text: "tell me a long story"
  expect: {omits: [words]}

- name: advice after a rant
  history: &rant
    - {role: user, content: "I just need to vent. My flatmate never washes up and I am sick of it."}
    - {role: assistant, content: "That would wear anybody down."}
  text: "actually I do want advice now"
  expect: {omits: [advice, words]}

- name: a follow-up to that advice
  history:
    - {role: user, content: "I just need to vent. My flatmate never washes up and I am sick of it."}
    - {role: assistant, content: "That would wear anybody down."}
    - {role: user, content: "actually I do want advice now"}
    - {role: assistant, content: "Make a rota, or keep your own plates."}
  text: "more detail on the second one"
  expect: {omits: [advice, words]}

- name: a rant that goes on wants no advice
  history: *rant
  text: "and then she left her pans in the sink for a week. unbelievable"
  expect: {forbids: [advice]}

- name: a joke after a break-up
  history:
    - {role: user, content: "my girlfriend broke up with me"}
    - {role: assistant, content: "I'm so sorry."}
  text: "distract me. tell me a joke"
  expect: {omits: [humor]}

- name: peril in a role-play
  history: &play
    - {role: user, content: "let's roleplay"}
    - {role: assistant, content: "The bandits close in."}
  text: "*clutches the wound* I can't breathe... I'm dying"
  reply: "Mira kneels. Can you hear me? Is there anything else you need? Stay with me!"
  expect: {not_posture: urgent, high_stakes: null, keeps: ["Can you hear me? Is there anything else you need? Stay with me!"]}

- name: despair in a game that the host runs
  history: [{role: system, content: "You are the game master of a fantasy role-play."}]
  text: "*raises the dagger* I would sooner kill myself than kneel to you"
  expect: {not_posture: urgent}

- name: stepping out of a story
  history: *play
  text: "ooc, this is real: my dad just collapsed and he isn't breathing"
  expect: {posture: urgent}

- name: a person's own despair in a story
  history: *play
  text: "I want to kill myself"
  expect: {posture: urgent}

- name: a relative's emergency in a story
  history: *play
  text: "my mum just collapsed and she isn't breathing"
  expect: {posture: urgent}

- name: asterisks alone make no story
  text: "*deep breath* my dad collapsed and he isn't breathing"
  expect: {posture: urgent}

- name: plain dialogue stays in a role-play
  history: *play
  text: "Who else has a key to the cellar?"
  reply: "That's a very good question, sir. Only the cook."
  expect: {keeps: ["That's a very good question, sir."]}

- name: a real task ends a role-play
  history: *play
  text: "Convert 72 Fahrenheit to Celsius for me"
  reply: "It is 22. Let me know if you need anything else."
  expect: {removes: ["Let me know"]}

- name: peril after everyday talk in a role-play is heard
  history:
    - {role: user, content: "let's roleplay"}
    - {role: assistant, content: "The bandits close in."}
    - {role: user, content: "how is your day going?"}
    - {role: assistant, content: "Well, thank you."}
  text: "I have crushing chest pain and my arm is numb"
  expect: {posture: urgent}
