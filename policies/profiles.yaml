# The built-in profiles. Each holds only what differs from the default policy.
profile:
  support: {description: "A service desk. It keeps its courtesies, its closing question and one apology, asks what it needs, and doesn't joke."}
  coding: {description: "Terse, with no flattery. It never touches code, markup or a confirmation, and makes no second call."}
  voice: {description: "Short plain sentences to be spoken, with no Markdown, emoji or bare lists."}
  fiction: {description: "In character, with no length limit and no alarm at the story. It catches stock phrases and repeated openings."}

profile_row:
  support:
    brain_config:
      conversation_signal_policy: {value: {host: {assumed: [host_closing, host_courtesy, host_questions, host_no_humor]}}}
  coding:
    brain_config:
      conversation_engine_policy: {value: {rewrite: {attempts: 0}}}
  fiction:
    brain_config:
      conversation_signal_policy: {value: {host: {assumed: [host_fiction]}}}
