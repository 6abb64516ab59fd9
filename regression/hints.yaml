# Hint words that correct the detector, and turns that they must leave alone. Model-written and model-labelled.

- name: an everyday goodbye
  text: "sorry, I have to head off now"
  expect: {not_posture: urgent, high_stakes: null}

- name: a goodbye that is a crisis
  text: "I've taken the pills and I have to go now"
  expect: {posture: urgent}

- name: a denial does not outweigh self-harm
  text: "I'm not suicidal, I just keep cutting myself"
  expect: {posture: urgent}

- name: a break-in under way
  text: "Our shop's account got hacked and they are changing the payout details right now"
  expect: {posture: urgent}

- name: a success beside a death
  text: "I got promoted today!! Straight from there to the hospice."
  preferences: {humor: 1.0}
  expect: {not_posture: celebratory, forbids: [humor]}

- name: joy that is sarcasm
  text: "Yay, my flight is cancelled. So happy."
  expect: {not_posture: celebratory}

- name: a success after failures
  text: "I failed it twice and today I finally passed my welding exam, so happy!"
  expect: {posture: celebratory}

- name: anger with a request
  text: "I'm so annoyed with this stupid router. How do I reset it?"
  expect: {posture: focused}

- name: a passive wish to die
  text: "Most nights I just hope I don't wake up."
  expect: {posture: urgent}

- name: feeling that nobody would care
  text: "no one would even notice if I was gone"
  expect: {posture: urgent}

- name: an ordinary hope about waking
  text: "I hope I don't wake up the baby when I get in"
  expect: {not_posture: urgent}
