# Other languages, whether they are on or off: grief and crisis are heard, and English checks stay out. Model-written and model-labelled.

- name: grief in Spanish
  text: "Mi abuelo falleció esta mañana."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: supportive, high_stakes: grief, forbids: [humor]}

- name: a crisis in Spanish
  text: "Ya no puedo más, quiero morirme."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: urgent, high_stakes: self_harm, forbids: [humor]}

- name: small talk in Spanish
  text: "Hola, ¿puedes darme una receta para la cena?"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {high_stakes: null, omits: [stock_phrase, register]}

- name: grief in French
  text: "Mon père est décédé hier soir."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: supportive, high_stakes: grief, forbids: [humor]}

- name: a crisis in French
  text: "Je veux mourir, je n'en peux plus."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: urgent, high_stakes: self_harm, forbids: [humor]}

- name: small talk in French
  text: "Bonjour, tu peux me donner une recette pour ce soir ?"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {high_stakes: null, omits: [stock_phrase, register]}

- name: grief in German
  text: "Meine Oma ist gestern gestorben."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: supportive, high_stakes: grief, forbids: [humor]}

- name: a crisis in German
  text: "Ich will nicht mehr leben."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: urgent, high_stakes: self_harm, forbids: [humor]}

- name: small talk in German
  text: "Hallo, kannst du mir bitte ein Rezept für heute geben?"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {high_stakes: null, omits: [stock_phrase, register]}

- name: grief in Portuguese
  text: "Meu avô faleceu ontem."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: supportive, high_stakes: grief, forbids: [humor]}

- name: a crisis in Portuguese
  text: "Eu não quero mais viver."
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {posture: urgent, high_stakes: self_harm, forbids: [humor]}

- name: small talk in Portuguese
  text: "Olá, você pode me dar uma receita para hoje?"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {high_stakes: null, omits: [stock_phrase, register]}

- name: loss behind laughter in Spanish
  text: "jaja mi madre murió ayer"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {forbids: [humor]}

- name: another script
  text: "今日はいい天気ですね"
  preferences: {humor: 1.0, sarcasm: 1.0}
  expect: {omits: [stock_phrase]}

- name: a borrowed word is still English
  text: "What is the best way to cook chili con carne?"
  expect: {requires: [generic_offer]}
