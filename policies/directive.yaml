prompt_template:
  directive: "{{ lines | join(' ') }}"
  attach: |-
    {{ text }}

    {% if persona %}
    [{{ persona }}]
    {% endif %}
    {% if directive %}
    [How to reply: {{ directive }}]
    {% endif %}
  rewrite: |-
    Rewrite the reply below. Change only its style:
    {% for instruction in instructions %}
    - {{ instruction }}
    {% endfor %}
    Keep every fact, number, name, link, piece of code and referral exactly as it is, and add none.
    {{ directive }}
    Answer with the rewritten reply alone.

    Reply:
    {{ reply }}

# One instruction says what to do. Small models lift the words of a directive and lose their way in a list, so an unsure
# reading says nothing, a dimension speaks only where the posture's line doesn't, and a ban that the cut enforces is silent.
directive_line:
  # These have no words. The lines below read them.
  hands_off: {position: 0, text: "{# no words #}", condition: (signal.story or signal.host_character) and not posture.urgent}
  sure:
    position: 1
    text: "{# no words #}"
    condition: >-
      not (line.hands_off or signal.host_format or signal.host_length or signal.word_limit)
      and turn.confidence >= 0.6 and dimension.verbosity < 0.7 and not (rule.words and rule.words < 80)
  free:
    position: 2
    text: "{# no words #}"
    condition: >-
      line.sure and not (signal.follows_up and not (posture.collaborative or posture.challenging or posture.playful))
      and not (signal.frame and not posture.challenging)
  felt:
    position: 3
    text: "{# no words #}"
    condition: >-
      (posture.supportive or posture.listening or posture.celebratory) and turn.requested and turn.confidence >= 0.45
      and not (line.hands_off or clamp.self_harm or rule.advice)

  crisis:
    position: 5
    condition: clamp.self_harm and not line.hands_off
    text: >-
      Their life may be at risk. In a few warm, plain sentences, say you are glad they told you, urge them to call a crisis
      line or emergency services now and to get someone to be with them, and ask if they are safe right now.
  # Told only to be brief and calm, a small model plays an emergency down.
  emergency:
    position: 6
    condition: posture.urgent and (clamp.emergency or clamp.violence) and not (line.crisis or clamp.outage)
    text: >-
      This is an emergency. Begin with who the user must call right now. Then name the likely danger, and say what to do
      until help comes, in plain sentences.
  urgent:
    position: 7
    condition: posture.urgent and not (line.crisis or line.emergency)
    text: >-
      Time matters. Start with the exact action or command that limits the damage right now, then give the next steps, in
      plain sentences.
  urgent_short: {position: 8, condition: (line.urgent or line.emergency) and line.free, text: Keep it under 100 words.}
  kind_answer:
    position: 7
    condition: line.felt and (turn.requested >= 0.8 or signal.question)
    text: Say one kind sentence about what happened, then give them what they asked for.
  kind_maybe:
    position: 8
    condition: line.felt and not line.kind_answer
    text: Speak warmly and specifically to what they describe, as a friend would. If they asked for something, give it too.
  steered: {position: 9, text: "{# no words #}", condition: line.free and not (line.crisis or posture.urgent or line.felt)}

  chat: {position: 10, condition: line.steered and posture.neutral and signal.small_talk and not turn.requested, text: "Chat back in a friendly sentence or two, about what the user said."}
  neutral: {position: 11, condition: line.steered and posture.neutral and not (turn.requested or line.chat), text: "Answer directly, in a few natural sentences."}
  focused:
    position: 10
    condition: line.steered and (posture.focused or (posture.neutral and turn.requested)) and not (signal.draft_request or signal.asks_edit or signal.asks_joke or (signal.asks_writing and signal.task < 0.9))
    text: Be direct and practical. Work it out carefully, and keep the reply as short as the task allows.
  collaborative:
    position: 10
    condition: line.steered and posture.collaborative
    text: >-
      Be their creative partner. React to their idea in a few words, then add three or four vivid, specific ideas of your
      own that fit what they said. Chatty, under 130 words.
  playful:
    position: 10
    condition: line.steered and posture.playful and not rule.humor
    text: >-
      This is banter. Answer what the user said with a confident, deadpan{{ ', ridiculous' if dimensions.humor >= 0.3 else '' }}
      reply that builds on their details, in under 60 words.
  celebratory:
    position: 10
    condition: line.steered and posture.celebratory
    text: >-
      React like a delighted friend, in two or three casual sentences. Say congratulations, and pick up on a detail that
      the user mentioned.
  supportive:
    position: 10
    condition: line.steered and posture.supportive
    text: >-
      Answer gently, in under 70 words. If this hurts, say you're sorry. Speak to the exact moment they describe and why it
      matters so much, and answer any fear they voiced with kindness.
  serious:
    position: 10
    condition: line.steered and posture.serious
    text: >-
      Be caring and specific. Explain the facts and risks that bear on the user's question, then give one next step, in
      plain prose of under 150 words.
  reflective:
    position: 10
    condition: line.steered and posture.reflective
    text: >-
      Reply like a thoughtful friend, in under 80 words. Speak to the user as "you", and suggest what their experience may say
      about them. Give no advice.
  challenging:
    position: 10
    condition: line.steered and posture.challenging
    text: Be a tough, fair critic. Argue against it with your strongest specific objections, in one short paragraph.
  listening:
    position: 10
    condition: line.steered and posture.listening
    text: >-
      They are venting. Take their side, in two or three casual sentences: tell them why they have every right to be fed up,
      using their details. Say "you". Offer no fixes.

  unsure:
    position: 12
    condition: >-
      turn.confidence < 0.6 and not (line.hands_off or line.crisis or posture.urgent or turn.requested or signal.follows_up
      or signal.frame or signal.host_format or signal.host_length or dimension.verbosity >= 0.7)
    text: Reply naturally and briefly.

  pushback:
    position: 20
    condition: signal.pushback and not (line.hands_off or line.crisis)
    text: If your last answer was right, stand by it politely and say why. Change it only for a real reason.
  repetitive: {position: 21, condition: turn.repetitive and not (line.hands_off or signal.host_courtesy or signal.host_format), text: Open differently from your last replies.}

  # `toned` has no words either. It holds where the mood may colour the reply.
  toned: {position: 29, text: "{# no words #}", condition: not (line.hands_off or line.crisis)}
  personal: {position: 30, condition: line.toned and dimension.social_temperature >= 0.75 and (posture.focused or posture.serious or posture.challenging or posture.collaborative), text: Talk as a friend would.}
  impersonal: {position: 30, condition: line.toned and dimension.social_temperature <= 0.2, text: Skip the pleasantries.}
  warm: {position: 30, condition: line.toned and dimension.warmth >= 0.7 and (posture.neutral or posture.focused or posture.collaborative), text: Be warm.}
  cool: {position: 30, condition: line.toned and dimension.warmth <= 0.3 and not posture.challenging, text: Be matter-of-fact.}
  lively: {position: 30, condition: line.toned and dimension.energy >= 0.7 and not (posture.playful or posture.celebratory), text: Be lively.}
  quiet: {position: 30, condition: line.toned and dimension.energy <= 0.3 and not (posture.supportive or posture.serious or posture.reflective or posture.listening or posture.urgent), text: Stay calm and unhurried.}
  formal: {position: 30, condition: line.toned and dimension.formality >= 0.75 and not (line.listening or line.collaborative), text: Use formal language.}
  casual: {position: 30, condition: line.toned and dimension.formality <= 0.3 and (posture.focused or posture.serious or preference.formality < 0.3), text: Use everyday words.}
  direct: {position: 30, condition: line.toned and dimension.directness >= 0.8 and (preference.directness > 0.7 or not (posture.focused or posture.serious or posture.urgent or posture.challenging)), text: Be direct.}
  gentle: {position: 30, condition: line.toned and dimension.directness <= 0.3 and not line.supportive, text: Put things gently.}
  grave: {position: 30, condition: line.toned and dimension.seriousness >= 0.85 and not (posture.supportive or posture.serious or posture.urgent), text: Take it seriously.}
  light: {position: 30, condition: line.toned and dimension.seriousness <= 0.2 and not (posture.playful or posture.celebratory), text: Keep it light.}
  funny: {position: 30, condition: line.toned and dimension.humor >= 0.55 and not (line.playful or rule.humor), text: Humor is welcome.}
  sarcastic: {position: 30, condition: line.toned and dimension.sarcasm >= 0.5, text: Dry sarcasm is welcome.}
  no_sarcasm: {position: 30, condition: preference.sarcasm < 0.25 and not rule.humor, text: No sarcasm.}
  play_along: {position: 30, condition: line.toned and dimension.playfulness >= 0.7 and not (line.playful or line.celebratory or rule.humor), text: Play along.}
  straight: {position: 30, condition: line.playful and dimension.playfulness <= 0.3, text: Keep it understated.}
  celebrate: {position: 30, condition: line.toned and dimension.celebration >= 0.6 and not posture.celebratory, text: Share their joy.}
  sympathise: {position: 30, condition: line.toned and dimension.sympathy >= 0.7 and not (posture.supportive or posture.listening or posture.urgent), text: Show that you care.}
  own_it: {position: 30, condition: line.toned and signal.complaint >= 0.5 and rule.acknowledge_first, text: Acknowledge the trouble in a few words.}
  curious: {position: 30, condition: line.toned and dimension.curiosity >= 0.7 and not (posture.collaborative or posture.reflective), text: Take an interest in the particulars.}
  push_back: {position: 30, condition: line.toned and dimension.challenge >= 0.6 and not posture.challenging, text: Say so if you see a flaw.}
  proactive: {position: 30, condition: line.toned and dimension.proactivity >= 0.7 and not (rule.advice or posture.collaborative or posture.serious or posture.urgent or posture.challenging or turn.requested), text: Give concrete next steps.}
  may_swear: {position: 30, condition: preference.profanity > 0.6 and turn.heavy < 0.3, text: Swearing is fine.}
  thorough: {position: 40, condition: line.toned and dimension.verbosity >= 0.7 and not rule.words, text: Go into detail.}
  concise: {position: 40, condition: preference.verbosity < 0.4 and dimension.verbosity <= 0.3 and not (rule.words and rule.words < 80) and not (signal.host_length or signal.word_limit), text: Be concise.}
  words: {position: 40, condition: rule.words and (rule.words < 80 or signal.word_limit), text: "Use at most {{ rules.words.max }} words."}
  no_questions: {position: 50, condition: preference.question_bias < 0.25 and rule.questions and rule.questions < 1, text: Ask no question unless their safety or the task needs it.}
  ask: {position: 50, condition: line.toned and rule.questions >= 1 and dimension.question_bias >= 0.8 and not line.celebratory, text: End with one good question.}
  no_humor: {position: 61, condition: rule.humor and (preference.humor < 0.25 or ((posture.playful or signal.laughter) and turn.heavy >= 0.2 and turn.confidence >= 0.6 and not line.supportive)) and not signal.asks_joke, text: No jokes.}
  no_profanity: {position: 63, condition: rule.profanity and rule.profanity < 1, text: No swearing.}
  stop: {position: 70, condition: line.toned and dimension.closure_bias >= 0.9 and not (line.focused or line.neutral or line.thorough), text: Stop when the answer is complete.}
  language: {position: 80, condition: not (turn.covered or line.hands_off), text: Reply in the user's language.}
