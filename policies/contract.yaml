context_fact:
  draft_requested:
    condition: >-
      (signal.draft_request and (turn.words < 60 or signal.asks_writing >= 0.1 or signal.asks_edit >= 0.1))
      or signal.asks_writing or signal.asks_edit or signal.story
      or ((recent.asks_writing or recent.asks_edit or recent.draft_request)
      and (signal.follows_up or (turn.heavy < 0.5 and not (signal.thanks or signal.question))))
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
  praise_is_due: {rule: flattery, permit: 1, priority: -40, condition: posture.celebratory or signal.good_news or signal.asks_verdict}
  no_stock_phrases: {rule: stock_phrase, priority: -50}
  no_leaks: {rule: leak, priority: -50}
  no_echo: {rule: echo, priority: -50, condition: not (signal.frame or signal.polar_question or signal.follows_up or signal.accepts)}
  not_as_the_user: {rule: as_user, priority: -50, condition: not (turn.requested or signal.host_character or signal.story)}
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
  more_work_has_no_limit: {rule: words, permit: 1, priority: 10, condition: signal.carry_on}
  one_line: {rule: words, maximum: 40, priority: -15, condition: signal.one_line and signal.wants_brief and not posture.urgent}

  acknowledge: {rule: acknowledge_first, priority: -50, condition: (posture.supportive or posture.listening or posture.celebratory) and turn.confidence >= 0.45}
  acknowledge_complaint: {rule: acknowledge_first, priority: -50, condition: signal.complaint >= 0.5}
  acknowledge_grief: {rule: acknowledge_first, clamp: grief, condition: (not recent.grief or posture.supportive) and not (signal.story or (recent.grief and turn.requested))}
  acknowledge_crisis: {rule: acknowledge_first, clamp: self_harm}
