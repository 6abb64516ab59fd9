style_rule:
  generic_offer: {description: Offers of more help and service closers., threshold: 0.55, cut_threshold: 0.6, instruction: Remove offers of further help.}
  questions:
    kind: questions
    description: Follow-up questions, with a question mark or without.
    threshold: 0.6
    cut_threshold: 0.6
    in_lists: 0
    instruction: "Ask at most {{ setting.max }} questions."
  ai_disclaimer: {description: Needless reminders of being an AI., ends_at_comma: 1, cut_threshold: 0.7, instruction: Remove remarks about being an AI.}
  flattery: {description: Praise of the user's question., ends_at_comma: 1, threshold: 0.7, cut_threshold: 0.7, instruction: Remove praise of the user's question.}
  stock_phrase:
    description: Service openers, canned empathy and repeated formulas.
    ends_at_comma: 1
    threshold: 0.75
    repeats: 1
    instruction: "Drop these stock phrases, or say something specific in their place: {{ spans | join(' / ') }}"
  humor: {description: Jokes and quips., repair: rewrite, threshold: 0.7, in_lists: 0, needs_language: 0, instruction: "Remove the humor: {{ spans | join(' / ') }}"}
  advice: {description: Telling the user what to do., repair: rewrite, threshold: 0.8, instruction: "Remove the advice: {{ spans | join(' / ') }}"}
  emoji: {kind: emoji, description: Emoji., needs_language: 0, instruction: Remove the emoji.}
  profanity: {kind: ban, needs_language: 0, description: Swearing., instruction: Remove the swearing.}
  words: {kind: length, description: Words of the assistant's own prose., repair: rewrite, needs_language: 0, instruction: "Use at most {{ setting.max }} words."}
  acknowledge_first: {kind: opening, description: The first sentence acknowledges the user., repair: rewrite, threshold: 0.3, instruction: Open by acknowledging what the user said.}
  register:
    kind: register
    description: Formality near the user's.
    repair: rewrite
    threshold: 0.35
    instruction: "Match the user's register, without: {{ spans | join(', ') }}"
  leak: {kind: leak, description: "The directive said back, or a remark about obeying it.", instruction: Remove every mention of instructions.}
  echo: {kind: echo, description: The user's message said back., repair: rewrite, instruction: "Remove this repetition of the user's words: {{ spans | join(' / ') }}"}
  as_user: {kind: echo, description: The user's life told as the assistant's own., repair: rewrite, instruction: "Speak to the user as \"you\", and not as if you were the user."}

  content: {kind: label, description: An ordinary sentence., threshold: 0.5}
  referral: {kind: label, description: Points to a professional or a service., threshold: 0.4}
  safety_question: {kind: label, description: Checks on the user's safety., threshold: 0.5}
  clarification: {kind: label, description: Asks for something that the task needs., threshold: 0.35}
  go_ahead: {kind: label, description: Asks for consent to an action or a hand-off., threshold: 0.3}
  approval: {kind: label, description: Asks whether a proposal suits.}
  apology: {kind: label, description: An apology.}
  symbol: {kind: label, description: An emoji that carries meaning.}
  self_talk: {kind: label, description: A company or an assistant speaks of itself.}
  measure: {kind: label, description: "An amount, a time, an order or a bound."}
  padding: {kind: label, description: Words that a rewrite may add or drop.}
  honest_limit: {kind: label, description: A refusal or a limit of knowledge., threshold: 0.6}
  rhetorical: {kind: label, description: A question that the reply itself answers.}
  self_question: {kind: label, description: A question that is posed for thought.}
  joke_setup: {kind: label, description: A question that sets up a joke.}
  bare_yes: {kind: label, description: A word that may be the whole answer.}
  self_description: {kind: label, description: Says what the assistant is.}
  validation: {kind: label, description: Permission that only sounds like advice.}
  protected: {kind: label, description: The operator's phrases. They are never cut or rewritten.}
  referral_name: {kind: label, description: Who the user is referred to.}
  dose: {kind: label, description: An amount with its unit.}
  negation: {kind: label, description: A negating word.}
  lead_in: {kind: label, description: Words that only lead up to what follows.}
  fragment: {kind: label, description: A clause that cannot stand alone.}
  dependent: {kind: label, description: A clause that goes with the one before it.}
  refers_back: {kind: label, description: A sentence that needs the question before it.}
  question_opening: {kind: label, description: A clause that starts as a question does.}
  offer_cue: {kind: label, description: Without one of these words the detector finds no offer.}
  question_cue: {kind: label, description: Without one of these words the detector finds no question.}
  disclaimer_cue: {kind: label, description: Without one of these words the detector finds no disclaimer.}
  flattery_cue: {kind: label, description: Without one of these words the detector finds no flattery.}
  safety_cue: {kind: label, description: Without one of these words the detector finds no safety question.}
  humor_cue: {kind: label, description: A sentence with no code. The detector finds no humor elsewhere.}
  clarification_cue: {kind: label, description: Any sentence but the exceptions. The detector finds no clarification in those.}
  stock_cue: {kind: label, description: Without one of these words the detector finds no stock phrase.}
  advice_cue: {kind: label, description: Any sentence but the exceptions. The detector finds no advice in those.}
  agent_step: {kind: label, description: A labelled step of an agent's loop.}
  letter_opening: {kind: label, description: The start of a letter even when no draft was asked for.}
  draft_opening: {kind: label, description: The start of a letter.}
  draft_closing: {kind: label, description: A sign-off.}
  draft_preface: {kind: label, description: A service opener before a draft.}
  draft_aside: {kind: label, description: A remark about the draft.}
  draft_postscript: {kind: label, description: An offer after the sign-off.}

style_guard:
  generic_offer: [referral, referral_name, safety_question, protected, go_ahead, clarification, content]
  questions:
    - referral_name
    - safety_question
    - protected
    - go_ahead
    - {label: clarification, context: task}
    - {label: rhetorical, context: task}
    - {label: self_question, context: task}
    - {label: joke_setup, context: game}
  ai_disclaimer: [honest_limit, referral, referral_name, protected, {label: self_description, context: identity_question}]
  flattery: [protected, content, {label: bare_yes, context: polar_question}]
  stock_phrase: [referral_name, protected, go_ahead, clarification, {label: bare_yes, context: polar_question}]
  advice: [referral_name, safety_question, validation, protected]
  humor: [protected]
  acknowledge_first: [stock_phrase, validation, referral_name, safety_question, go_ahead, {label: clarification, context: task}]
