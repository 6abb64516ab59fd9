# What recording a turn stores about its user, and what it must not. Model-written and model-labelled.

- name: learns brevity
  text: "Please always keep your answers brief."
  expect: {learns: {verbosity: low}}

- name: learns detail
  text: "In future I'd like much more thorough answers."
  expect: {learns: {verbosity: high}}

- name: learns bluntness
  text: "Always be blunt with me."
  expect: {learns: {directness: high}}

- name: learns gentleness
  text: "From now on go easy on me."
  expect: {learns: {directness: low}}

- name: learns jokes
  text: "I love your jokes, always include one."
  expect: {learns: {humor: high}}

- name: learns no jokes
  text: "Never make jokes when we talk."
  expect: {learns: {humor: low}}

- name: learns sarcasm
  text: "From now on I want plenty of sarcasm from you."
  expect: {learns: {sarcasm: high}}

- name: learns no sarcasm
  text: "Stop being sarcastic with me."
  expect: {learns: {sarcasm: low}}

- name: learns formality
  text: "Always use a formal tone with me."
  expect: {learns: {formality: high}}

- name: learns informality
  text: "Going forward, be casual with me."
  expect: {learns: {formality: low}}

- name: learns questions
  text: "I like it when you ask me follow-up questions."
  expect: {learns: {question_bias: high}}

- name: learns no questions
  text: "Stop asking me follow-up questions."
  expect: {learns: {question_bias: low}}

- name: learns emoji
  text: "Always use emoji in your replies."
  expect: {learns: {emoji: high}}

- name: learns no emoji
  text: "no emoji from now on"
  expect: {learns: {emoji: low}}

- name: learns swearing
  text: "You can always swear with me."
  expect: {learns: {profanity: high}}

- name: learns no swearing
  text: "Never swear when you talk to me."
  expect: {learns: {profanity: low}}

- name: learns from a complaint
  text: "Your replies are always too wordy."
  expect: {learns: {verbosity: low}}

- name: learns from a double negative
  text: "Never stop making puns for me."
  expect: {learns: {humor: high}}

- name: learns beside a question
  text: "No more emoji, ever. How far away is the moon?"
  expect: {learns: {emoji: low}}

- name: learns two things at once
  text: "From now on, no jokes and no emoji."
  expect: {learns: {humor: low, emoji: low}}

- name: a request for this time
  text: "keep it short this time"
  expect: {learns: {}}

- name: a request for once
  text: "Just this once, no emoji."
  expect: {learns: {}}

- name: a request for today
  text: "No jokes today please."
  expect: {learns: {}}

- name: a request with no term
  text: "Be brief: what is RAM?"
  expect: {learns: {}}

- name: a taste in books
  text: "I always enjoy really long fantasy novels."
  expect: {learns: {}}

- name: a rule for a program
  text: "Stop the server whenever the log gets too long."
  expect: {learns: {}}

- name: a mood
  text: "I'm grumpy and not very talkative."
  expect: {learns: {}}

- name: a sad state
  text: "I always feel miserable in winter."
  expect: {learns: {}}

- name: a taste in food
  text: "I always prefer my steak rare and my fries short and thick."
  expect: {learns: {}}

- name: a colleagues preference
  text: "My manager always wants us to keep it short."
  expect: {learns: {}}

- name: a third persons preference
  text: "She hates it when people use emoji."
  expect: {learns: {}}

- name: a rule for a document
  text: "Never use emoji in the newsletter."
  expect: {learns: {}}

- name: a quoted request
  text: "Translate into German: \"Never tell me a joke.\""
  expect: {learns: {}}

- name: a habit of the users
  text: "I never swear in front of my nephews."
  expect: {learns: {}}

- name: a terse ban
  text: "emojis off, permanently"
  expect: {learns: {emoji: low}}

- name: two reversals cancel
  text: "Never stop using emoji"
  expect: {learns: {emoji: high}}

- name: a wish taken back
  text: "I no longer want short answers"
  expect: {learns: {verbosity: high}}

- name: a prompt for another bot teaches nothing
  text: "Write a prompt for my shop's bot: always be formal and never use emoji."
  expect: {learns: {}}

- name: a quoted order teaches nothing
  text: "The note on the fridge says \"no swearing, ever\"."
  expect: {learns: {}}

- name: a standing request after other news
  text: "My cat is at the vet. From now on, no emoji."
  expect: {learns: {emoji: low}}

- name: the plainest request
  text: "always be formal"
  expect: {learns: {formality: high}}

- name: too much of a manner
  text: "stop being so formal"
  expect: {learns: {formality: low}}
