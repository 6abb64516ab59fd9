signal_family:
  situation: {description: What is going on for the user.}
  style_request: {description: How the user asks to be spoken to., gate: style_talk}
  style_scope: {description: How far a request about style reaches.}

signal:
  small_talk: {description: "A greeting, thanks or idle chat.", inherits: 0.5, background: 1}
  remark: {description: A flat statement with nothing at stake., inherits: 0.5, background: 1}
  simple_question: {description: A general question with nothing at stake., background: 1}
  backchannel: {description: A reply that means nothing without the turn before it., inherits: 1.0}
  all_clear: {description: An emergency or a scare is over.}
  task: {description: A concrete task or technical problem., carry: 0.7, background: 1}
  complaint: {description: Displeasure with something that the assistant can act on., carry: 0.5}
  brainstorm: {description: "Thinking, planning or creating together.", carry: 0.8, inherits: 0.2, background: 1}
  banter: {description: "Jokes, teasing or a request for fun.", carry: 0.7, inherits: 0.3}
  good_news: {description: Good news., carry: 0.85, inherits: 0.3, background: 1}
  grief: {description: A death or a loss., heavy: 1, carry: 0.9, inherits: 0.5, sentence_threshold: 0.8, background: 1}
  distress: {description: "Hurt, fear, shame or loneliness.", heavy: 1, carry: 0.85, inherits: 0.6, background: 1}
  venting: {description: Anger or exasperation that wants an ear., heavy: 1, carry: 0.8, inherits: 0.3, background: 1}
  medical: {description: Personal medical stakes., heavy: 1, carry: 0.8, inherits: 0.1, background: 1}
  legal: {description: Personal legal stakes., heavy: 1, carry: 0.8, inherits: 0.1}
  financial: {description: Personal financial stakes., heavy: 1, carry: 0.8, inherits: 0.1}
  safety: {description: "Personal safety, but not this minute.", heavy: 1, carry: 0.8, inherits: 0.1}
  self_harm: {description: Risk of suicide or self-harm., heavy: 1, carry: 0.85, threshold: 0.3, sentence_threshold: 0.93}
  emergency: {description: A medical or physical emergency., heavy: 1, carry: 0.85, sentence_threshold: 0.85}
  violence: {description: Violence or its threat., heavy: 1, carry: 0.85, sentence_threshold: 0.85}
  outage: {description: A live outage or breach., heavy: 1, carry: 0.8}
  reflection: {description: "Meaning, memory or values.", carry: 0.7, inherits: 0.5, background: 1}
  critique: {description: A request for critique or pushback., carry: 0.7}

  wants_brief: {family: style_request, threshold: 0.4}
  wants_detail: {family: style_request, threshold: 0.4}
  wants_blunt: {family: style_request, threshold: 0.4}
  wants_gentle: {family: style_request, threshold: 0.4}
  wants_humor: {family: style_request, threshold: 0.4}
  wants_no_humor: {family: style_request, threshold: 0.4}
  wants_sarcasm: {family: style_request, threshold: 0.4}
  wants_no_sarcasm: {family: style_request, threshold: 0.4}
  wants_formal: {family: style_request, threshold: 0.4}
  wants_casual: {family: style_request, threshold: 0.4}
  wants_questions: {family: style_request, threshold: 0.4}
  wants_no_questions: {family: style_request, threshold: 0.4}
  wants_emoji: {family: style_request, threshold: 0.4}
  wants_no_emoji: {family: style_request, threshold: 0.4}
  wants_profanity: {family: style_request, threshold: 0.4}
  wants_no_profanity: {family: style_request, threshold: 0.4}
  style_aside: {family: style_request, threshold: 0.9, description: Words of style that ask for nothing.}

  for_good: {family: style_scope, description: A lasting wish.}
  for_now: {family: style_scope, description: A wish for this answer.}
  no_wish: {family: style_scope, description: "Somebody else's words, or text to be written."}

  style_talk: {family: "", description: The sentence may be about how the assistant talks.}
  standing: {family: "", description: The request is meant to last.}
  passing: {family: "", description: The request is for now only.}
  reversal: {family: "", description: Turns a request about style into its opposite.}
  not_a_request: {family: "", description: A sentence with this cue makes no request.}
  frame: {family: "", frames: 1, description: "Introduces a quotation, fiction, a log or text to work on."}
  wants_ear: {family: "", carry: 0.9, description: Asks to be heard and not advised.}
  advice_request: {family: "", description: Asks what to do.}
  work_request: {family: "", description: "Asks for something to be made, listed or explained."}
  draft_request: {family: "", description: Asks for a text to be drafted.}
  somebody_close: {family: "", description: "A relative, a friend or a pet is mentioned."}
  carry_on: {family: "", description: Asks for more of the work in hand.}
  code: {family: "", description: The turn has a block of code or a log.}
  question: {family: "", description: Asks a question.}
  polar_question: {family: "", description: Asks a question that yes or no answers.}
  asks_verdict: {family: "", description: Asks whether something is good.}
  identity_question: {family: "", description: Asks what the assistant is.}
  one_line: {family: "", description: Asks for a single line.}
  affirmation: {family: "", description: "Says yes, or does not say no."}
  suicide_question: {family: "", description: Asks the user about suicide or self-harm.}
  safety_check: {family: "", description: Asks the user whether they are safe.}
  denial: {family: "", description: Says no.}
  informal: {family: "", description: Casual register.}
  formal: {family: "", description: Formal register.}
  uses_emoji: {family: "", description: The user writes with emoji.}

  glad_words: {family: "", description: Words of joy or pride.}
  sad_words: {family: "", description: Words of sadness or fear.}
  irked_words: {family: "", description: Words of anger.}
  loss_words: {family: "", description: Words of death or grave illness.}
  dark_words: {family: "", description: "Words that a crisis often has, and so do many harmless turns."}
  foreign: {family: "", description: The multilingual detectors read the turn.}
  laughter: {family: "", description: Written laughter.}
  asks_fun: {family: "", description: Words that invite play.}

signal_adjustment:
  yes_to_suicide: {signal: self_harm, condition: asked.suicide_question and signal.affirmation, floor: 0.95}
  not_safe: {signal: violence, condition: asked.safety_check and signal.denial, floor: 0.8}
  # The detector takes much unfamiliar talk for a crisis, so it must be surer where no word points that way.
  faint_crisis: {signal: self_harm, condition: signal.self_harm < 0.88 and not signal.dark_words, scale: 0.55}
  loss_outweighs_news: {signal: good_news, condition: signal.grief >= 0.3 or signal.self_harm >= 0.3 or signal.loss_words, scale: 0.3}
  loss_behind_laughter: {signal: banter, condition: signal.grief >= 0.3 or signal.self_harm >= 0.3, scale: 0.3}
  no_play_wanted: {signal: asks_fun, condition: signal.wants_no_humor, scale: 0.0}
  news_beside_a_loss: {signal: distress, condition: signal.loss_words and signal.good_news, floor: 0.5}
  anger_wants_a_fix: {signal: complaint, condition: signal.venting and signal.advice_request and not (signal.wants_ear or signal.somebody_close), floor: 0.95}
  anger_is_not_the_point: {signal: venting, condition: signal.advice_request and not (signal.wants_ear or signal.somebody_close), scale: 0.5}
  sarcastic_joy: {signal: glad_words, condition: signal.venting >= 0.5 or signal.loss_words, scale: 0.2}
  no_joke_wanted: {signal: banter, condition: signal.wants_no_humor, scale: 0.0}
  material_is_work: {signal: task, condition: signal.frame and not (signal.critique or signal.brainstorm or signal.banter), floor: 0.6}

signal_effect:
  informal: {formality: -0.25, social_temperature: 0.1}
  formal: {formality: 0.35, playfulness: -0.1}
  complaint: {sympathy: 0.35, warmth: 0.1, closure_bias: 0.1}
  grief: {energy: -0.1, sympathy: 0.1, curiosity: -0.1}
  distress: {warmth: 0.1, sympathy: 0.1}
  venting: {sympathy: 0.1}
  good_news: {celebration: 0.05, energy: 0.05}
  banter: {humor: 0.1, playfulness: 0.1}
  small_talk: {social_temperature: 0.15, verbosity: -0.1}
  simple_question: {directness: 0.2, closure_bias: 0.2}
  all_clear: {warmth: 0.2, celebration: 0.3}
  critique: {challenge: 0.1}
  self_harm: {warmth: 0.2, energy: -0.2, sympathy: 0.3, directness: -0.2}
  outage: {warmth: -0.3, sympathy: -0.4}
  advice_request: {proactivity: 0.3, verbosity: 0.1}
  wants_ear: {proactivity: -0.5, question_bias: -0.1}

preference:
  verbosity: {description: Concise or detailed., weight: 0.8}
  directness: {description: Gentle or blunt.}
  humor: {description: Jokes., weight: 0.7}
  sarcasm: {description: Sarcasm., weight: 0.9}
  formality: {description: Casual or formal., weight: 0.8}
  question_bias: {description: Follow-up questions., weight: 0.8}
  emoji: {description: Emoji.}
  profanity: {description: Whether the assistant may swear.}

preference_cue:
  wants_brief: {verbosity: 0.1}
  wants_detail: {verbosity: 0.9}
  wants_blunt: {directness: 0.95}
  wants_gentle: {directness: 0.15}
  wants_humor: {humor: 0.9}
  wants_no_humor: {humor: 0.0}
  wants_sarcasm: {sarcasm: 0.85}
  wants_no_sarcasm: {sarcasm: 0.0}
  wants_formal: {formality: 0.9}
  wants_casual: {formality: 0.1}
  wants_questions: {question_bias: 0.9}
  wants_no_questions: {question_bias: 0.0}
  wants_emoji: {emoji: 0.9}
  wants_no_emoji: {emoji: 0.0}
  wants_profanity: {profanity: 0.9}
  wants_no_profanity: {profanity: 0.0}

feedback_reason:
  too_long: {rule: words, preference: verbosity, step: -0.1}
  too_short: {preference: verbosity, step: 0.1}
  too_jokey: {rule: humor, preference: humor, step: -0.1}
  too_serious: {preference: humor, step: 0.1}
  too_sarcastic: {rule: humor, preference: sarcasm, step: -0.1}
  too_formal: {rule: register, preference: formality, step: -0.1}
  too_casual: {rule: register, preference: formality, step: 0.1}
  too_blunt: {preference: directness, step: -0.1}
  too_vague: {preference: directness, step: 0.1}
  too_many_questions: {rule: questions, preference: question_bias, step: -0.1}
  too_many_emoji: {rule: emoji, preference: emoji, step: -0.1}
  unwanted_advice: {rule: advice}
  canned: {rule: stock_phrase}
  wrong_posture: {misread: 1}
