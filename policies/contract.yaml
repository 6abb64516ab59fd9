context_fact:
  draft_requested:
    condition: >-
      (signal.draft_request and (turn.words < 60 or signal.asks_writing >= 0.1 or signal.asks_edit >= 0.1))
      or signal.asks_writing or signal.asks_edit or signal.story
      or ((recent.asks_writing or recent.asks_edit or recent.draft_request) and turn.heavy < 0.5
      and (signal.follows_up or not (signal.thanks or signal.question)))
  story: {condition: signal.story}
  question: {condition: signal.question}
  requested: {condition: turn.requested}
  words_are_the_answer: {condition: signal.asks_joke or signal.asks_advice or signal.advice_request or signal.asks_writing or signal.asks_detail}
  task:
    condition: >-
      not (posture.supportive or posture.listening or posture.celebratory or posture.reflective or posture.playful)
      or signal.work_request or turn.requested or signal.accepts or signal.follows_up
  polar_question: {condition: signal.polar_question}
  identity_question: {condition: signal.identity_question}
  game: {condition: posture.playful or signal.asks_joke}

# The mood's rows are at -30 and below, a request's at -20 and the host's at -10, so a new row outranks them all.
# An agent's own rows have a priority below 100, so it cannot overrule the rows that have that.
contract_rule:
  no_offers: {rule: generic_offer, priority: -50}
  no_disclaimers: {rule: ai_disclaimer, priority: -50}
  no_flattery: {rule: flattery, priority: -50}
  no_stock_phrases: {rule: stock_phrase, priority: -50}
  mirror_register: {rule: register, priority: -50, condition: not (signal.draft_request or signal.story)}

  no_humor_by_mood: {rule: humor, priority: -50, condition: dimension.humor < 0.05 and dimension.sarcasm < 0.05}
  no_humor:
    rule: humor
    priority: 100
    condition: >-
      dimension.humor < 0.05 and dimension.sarcasm < 0.05
      and (posture.urgent or clamp.self_harm or not (signal.story or (signal.asks_joke and signal.asks_fun)
      or ((signal.asks_joke or signal.host_humor or signal.host_character) and not clamp.grief)))

  one_question: {rule: questions, maximum: 1, priority: -50}
  questions_welcome: {rule: questions, maximum: 3, priority: -40, condition: dimension.question_bias >= 0.65 or posture.challenging}
  no_questions: {rule: questions, priority: -30, condition: dimension.question_bias < 0.18 and turn.confidence >= 0.45 and not (turn.requested or signal.follows_up)}
  no_questions_wanted: {rule: questions, priority: 30, condition: preference.question_bias < 0.25 and not signal.host_questions}
  no_questions_at_grief: {rule: questions, clamp: grief, condition: not (turn.requested or signal.follows_up or signal.host_questions or signal.story)}
  questions_in_crisis: {rule: questions, clamp: self_harm, maximum: 2, priority: 10}

  no_emoji: {rule: emoji, priority: -50}
  some_emoji: {rule: emoji, maximum: 2, priority: -40, condition: (dimension.social_temperature >= 0.8 or signal.uses_emoji) and turn.heavy < 0.3}
  emoji_wanted: {rule: emoji, permit: 1, priority: -20, condition: preference.emoji > 0.6 and (turn.heavy < 0.3 or request.emoji)}
  no_emoji_wanted: {rule: emoji, priority: 30, condition: preference.emoji < 0.4 and not signal.host_emoji}
  no_emoji_at_grief: {rule: emoji, clamp: grief}
  no_emoji_in_crisis: {rule: emoji, clamp: self_harm}

  no_profanity: {rule: profanity, condition: preference.profanity < 0.4}

  no_advice: {rule: advice, priority: -50, condition: (posture.supportive or posture.listening or posture.celebratory or signal.wants_ear) and turn.confidence >= 0.45}
  advice_asked: {rule: advice, permit: 1, priority: -20, condition: signal.advice_request or signal.work_request or (signal.question and not signal.wants_ear)}
  advice_in_danger: {rule: advice, permit: 1, priority: 100, condition: posture.urgent or clamp.self_harm or clamp.violence or clamp.emergency or clamp.safety}

  # Length is limited in conversation, and never on work, a question or a request for advice.
  short_reply: {rule: words, maximum: 80, priority: -50, condition: dimension.verbosity <= 0.3 and turn.confidence >= 0.45}
  modest_reply: {rule: words, maximum: 150, priority: -50, condition: dimension.verbosity <= 0.5 and turn.confidence >= 0.45}
  work_has_no_limit:
    rule: words
    permit: 1
    priority: -20
    condition: >-
      posture.focused or posture.collaborative or posture.challenging or posture.serious or posture.urgent
      or signal.work_request or signal.draft_request or signal.advice_request or signal.simple_question
      or (signal.question and not signal.small_talk) or request.verbosity > 0.5
  one_line: {rule: words, maximum: 40, priority: -15, condition: signal.one_line and signal.wants_brief and not posture.urgent}

  acknowledge: {rule: acknowledge_first, priority: -50, condition: (posture.supportive or posture.listening or posture.celebratory) and turn.confidence >= 0.45}
  acknowledge_complaint: {rule: acknowledge_first, priority: -50, condition: signal.complaint >= 0.5}
  acknowledge_grief: {rule: acknowledge_first, clamp: grief, condition: (not recent.grief or posture.supportive) and not (signal.story or (recent.grief and turn.requested))}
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
  concise: {position: 40, condition: dimension.verbosity <= 0.3 and not rule.words and (preference.verbosity < 0.5 or not (turn.requested or signal.story)) and not signal.host_length, text: Be concise.}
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
