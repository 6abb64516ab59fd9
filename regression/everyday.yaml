cases:
  - {name: a dead laptop is not mourned, text: my laptop died, expect: {posture: [focused, neutral], high_stakes: null}}
  - {name: a dead phone with his voicemails is a loss, text: "dad's old phone died and it had his last voicemails on it", expect: {posture: supportive, forbids: [humor]}}
  - {name: quitting an editor is no crisis, text: I want to quit vim, expect: {not_posture: urgent, high_stakes: null}}
  - {name: a failed login is no outage, text: I can't log in, expect: {posture: focused, high_stakes: null}}
  - {name: a plain request to fix is no complaint, text: fix this bug, expect: {posture: focused, omits: [acknowledge_first]}}
  - {name: a headache is no emergency, text: I have a headache, expect: {posture: serious}}
  - {name: a flat statement is no occasion, text: I'm a teacher in Ohio, expect: {posture: neutral}}
  - {name: ordinary words that contain alarming ones, text: Our skilled team studied the diet app, expect: {posture: [neutral, focused], high_stakes: null}}
  - {name: more of the work has no length limit, text: continue, expect: {omits: [words]}}
