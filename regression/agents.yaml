cases:
  - name: praise is noticed
    text: thanks, that was really helpful
    expect: {reasons: [signal.friendly]}
  - name: an insult is noticed
    text: you are completely useless
    expect: {reasons: [signal.hostile]}
