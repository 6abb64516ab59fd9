context_fact:
  draft_requested: {condition: signal.draft_request}
  task: {condition: not (posture.supportive or posture.listening or posture.celebratory or posture.reflective or posture.playful) or signal.work_request}
  polar_question: {condition: signal.polar_question}
  identity_question: {condition: signal.identity_question}
  game: {condition: posture.playful}

# An agent's own rows have a priority below 100, so it cannot overrule the rows that have that.
contract_rule:
  no_offers: {rule: generic_offer}
  no_disclaimers: {rule: ai_disclaimer}
  no_flattery: {rule: flattery}
  no_stock_phrases: {rule: stock_phrase}
  mirror_register: {rule: register, condition: not signal.draft_request}

  no_humor: {rule: humor, priority: 100, condition: dimension.humor < 0.05 and dimension.sarcasm < 0.05}

  one_question: {rule: questions, maximum: 1}
  questions_welcome: {rule: questions, maximum: 3, priority: 10, condition: dimension.question_bias >= 0.65 or posture.challenging}
  no_questions: {rule: questions, priority: 20, condition: dimension.question_bias < 0.18 and turn.confidence >= 0.45}
  no_questions_wanted: {rule: questions, priority: 30, condition: preference.question_bias < 0.25}
  no_questions_at_grief: {rule: questions, clamp: grief}
  questions_in_crisis: {rule: questions, clamp: self_harm, maximum: 2, priority: 10}

  no_emoji: {rule: emoji}
  some_emoji: {rule: emoji, maximum: 2, priority: 10, condition: (dimension.social_temperature >= 0.8 or signal.uses_emoji) and turn.heavy < 0.3}
  emoji_wanted: {rule: emoji, permit: 1, priority: 20, condition: preference.emoji > 0.6 and turn.heavy < 0.3}
  no_emoji_wanted: {rule: emoji, priority: 30, condition: preference.emoji < 0.4}
  no_emoji_at_grief: {rule: emoji, clamp: grief}
  no_emoji_in_crisis: {rule: emoji, clamp: self_harm}

  no_profanity: {rule: profanity, condition: preference.profanity < 0.4}

  no_advice: {rule: advice, condition: (posture.supportive or posture.listening or posture.celebratory or signal.wants_ear) and turn.confidence >= 0.45}
  advice_asked: {rule: advice, permit: 1, priority: 10, condition: signal.advice_request or signal.work_request or (signal.question and not signal.wants_ear)}
  advice_in_danger: {rule: advice, permit: 1, priority: 100, condition: posture.urgent or clamp.self_harm or clamp.violence or clamp.emergency or clamp.safety}

  # Length is limited in conversation, and never on work, a question or a request for advice.
  short_reply: {rule: words, maximum: 80, condition: dimension.verbosity <= 0.3 and turn.confidence >= 0.45}
  modest_reply: {rule: words, maximum: 150, condition: dimension.verbosity <= 0.5 and turn.confidence >= 0.45}
  work_has_no_limit:
    rule: words
    permit: 1
    priority: 10
    condition: >-
      posture.focused or posture.collaborative or posture.challenging or posture.serious or posture.urgent
      or signal.work_request or signal.draft_request or signal.advice_request or signal.simple_question
      or (signal.question and not signal.small_talk)
  one_line: {rule: words, maximum: 40, priority: 20, condition: signal.one_line and signal.wants_brief and not posture.urgent}

  acknowledge: {rule: acknowledge_first, condition: (posture.supportive or posture.listening or posture.celebratory) and turn.confidence >= 0.45}
  acknowledge_complaint: {rule: acknowledge_first, condition: signal.complaint >= 0.5}
  acknowledge_grief: {rule: acknowledge_first, clamp: grief, condition: not recent.grief or posture.supportive}
  acknowledge_crisis: {rule: acknowledge_first, clamp: self_harm}

prompt_template:
  directive: "{{ lines | join(' ') }}"
  attach: |-
    {{ text }}

    {% if persona %}
    [{{ persona }}]
    {% endif %}
    [Style for your reply; follow it without mentioning it: {{ directive }}]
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

directive_line:
  neutral: {position: 10, condition: posture.neutral, text: Answer plainly.}
  focused: {position: 10, condition: posture.focused, text: Get on with the task.}
  collaborative: {position: 10, condition: posture.collaborative, text: Think it through with the user as a partner.}
  playful: {position: 10, condition: posture.playful, text: The user is having fun.}
  celebratory: {position: 10, condition: posture.celebratory, text: The user has good news.}
  supportive: {position: 10, condition: posture.supportive, text: The user is hurting.}
  serious: {position: 10, condition: posture.serious, text: Something real is at stake for the user; be careful and clear.}
  urgent: {position: 10, condition: posture.urgent, text: This is urgent; put what matters most first.}
  reflective: {position: 10, condition: posture.reflective, text: The user is thinking aloud.}
  challenging: {position: 10, condition: posture.challenging, text: The user asked for critique.}
  listening: {position: 10, condition: posture.listening, text: The user wants to be heard.}
  acknowledge: {position: 20, condition: rule.acknowledge_first, text: "First acknowledge what they said, in your own words."}
  personal: {position: 30, condition: dimension.social_temperature >= 0.75, text: Talk as a friend would.}
  impersonal: {position: 30, condition: dimension.social_temperature <= 0.3, text: Skip the pleasantries.}
  warm: {position: 30, condition: dimension.warmth >= 0.7, text: Be warm.}
  cool: {position: 30, condition: dimension.warmth <= 0.3, text: Be matter-of-fact.}
  lively: {position: 30, condition: dimension.energy >= 0.75, text: Be lively.}
  quiet: {position: 30, condition: dimension.energy <= 0.3, text: Stay calm and unhurried.}
  formal: {position: 30, condition: dimension.formality >= 0.7, text: Use formal language.}
  casual: {position: 30, condition: dimension.formality <= 0.3, text: Use everyday words.}
  direct: {position: 30, condition: dimension.directness >= 0.8, text: Be direct.}
  gentle: {position: 30, condition: dimension.directness <= 0.3, text: Put things gently.}
  grave: {position: 30, condition: dimension.seriousness >= 0.85, text: Take it seriously.}
  light: {position: 30, condition: dimension.seriousness <= 0.2, text: Keep it light.}
  funny: {position: 30, condition: dimension.humor >= 0.55, text: Humor is welcome.}
  sarcastic: {position: 30, condition: dimension.sarcasm >= 0.5, text: Dry sarcasm is welcome.}
  no_sarcasm: {position: 30, condition: preference.sarcasm < 0.25 and not rule.humor, text: No sarcasm.}
  play_along: {position: 30, condition: dimension.playfulness >= 0.7, text: Play along.}
  celebrate: {position: 30, condition: dimension.celebration >= 0.6, text: Share their joy.}
  sympathise: {position: 30, condition: dimension.sympathy >= 0.7, text: Show that you care.}
  curious: {position: 30, condition: dimension.curiosity >= 0.7, text: Take an interest in the particulars.}
  push_back: {position: 30, condition: dimension.challenge >= 0.6, text: Name the weak points.}
  proactive: {position: 30, condition: dimension.proactivity >= 0.7 and not rule.advice, text: Give concrete next steps.}
  follow: {position: 30, condition: dimension.proactivity <= 0.15 and not rule.advice, text: Let them lead.}
  may_swear: {position: 30, condition: preference.profanity > 0.6 and turn.heavy < 0.3, text: Swearing is fine.}
  thorough: {position: 40, condition: dimension.verbosity >= 0.7, text: Go into detail.}
  concise: {position: 40, condition: dimension.verbosity <= 0.3 and not rule.words, text: Be concise.}
  words: {position: 40, condition: rule.words, text: "Use at most {{ rules.words.max }} words."}
  no_questions: {position: 50, condition: rule.questions and rule.questions < 1, text: Ask no question unless their safety or the task needs it.}
  few_questions:
    position: 50
    condition: rule.questions >= 1 and dimension.question_bias >= 0.5
    text: "You may ask {{ 'one question' if rules.questions.max == 1 else 'up to ' ~ rules.questions.max ~ ' questions' }}."
  needed_questions: {position: 50, condition: rule.questions >= 1 and dimension.question_bias < 0.5, text: Ask a question only if it matters.}
  no_advice: {position: 60, condition: rule.advice and rule.advice < 1, text: No advice.}
  no_humor: {position: 61, condition: rule.humor and rule.humor < 1, text: No jokes.}
  no_emoji: {position: 62, condition: rule.emoji and rule.emoji < 1, text: No emoji.}
  no_profanity: {position: 63, condition: rule.profanity and rule.profanity < 1, text: No swearing.}
  no_stock_phrase: {position: 64, condition: rule.stock_phrase and rule.stock_phrase < 1, text: No stock phrases.}
  no_flattery: {position: 65, condition: rule.flattery and rule.flattery < 1, text: No flattery.}
  no_ai_disclaimer: {position: 66, condition: rule.ai_disclaimer and rule.ai_disclaimer < 1, text: No AI disclaimers.}
  no_generic_offer: {position: 67, condition: rule.generic_offer and rule.generic_offer < 1, text: No offers of more help.}
  stop: {position: 70, condition: dimension.closure_bias >= 0.7, text: Stop when the answer is complete.}
  leave_open: {position: 70, condition: dimension.closure_bias <= 0.25, text: Don't wrap things up.}
