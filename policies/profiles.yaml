# The built-in profiles. Each holds only what differs from the default policy.
profile:
  support: {description: "A service desk. It keeps its courtesies, its closing question and one apology, asks what it needs, and doesn't joke."}
  coding: {description: "Terse, with no flattery. It never touches code, markup or a confirmation, and makes no second call."}
  voice: {description: "Short plain sentences to be spoken, with no Markdown, emoji or bare lists."}
  fiction: {description: "In character, with no length limit and no alarm at the story. It catches stock phrases and repeated openings."}

# A profile's rules have a priority from 0 up, so they outrank the mood, the request and the host.
profile_row:
  support:
    brain_config:
      conversation_signal_policy: {value: {host: {assumed: [host_closing, host_courtesy, host_questions, host_advice, host_no_humor]}}}
    style_rule:
      apologies: {description: Apologies after the first., instruction: Apologise only once.}
    style_pattern:
      'apologies / ^((once )?again,? )?((i|we)( do| \w+ly)? apologi[sz]e|(i''m|i am|we''re|we are)( \w+)? sorry|(please accept )?(my|our)( \w+)? apologies|sorry)( (once )?again)?( (for|about) (the|any|this|that|all the) (\w+ )?(inconvenience|trouble|confusion|frustration|hassle)( (this|that|it) (has |may have )?caused( you)?| caused)?)?[.!]*$': {}
    style_exception:
      'measure / \bonce again\b': {}
    contract_rule:
      support_keeps_its_closing: {rule: generic_offer, permit: 1, condition: not clamp.self_harm}
      support_does_not_close_a_crisis: {rule: generic_offer, condition: clamp.self_harm}
      support_keeps_its_courtesies: {rule: stock_phrase, permit: 1}
      support_asks_what_it_needs: {rule: questions, permit: 1}
      support_may_advise: {rule: advice, permit: 1}
      support_apologises_once: {rule: apologies}
      support_does_not_joke: {rule: humor}
      support_does_not_flatter: {rule: flattery, priority: -5, condition: not signal.good_news}
      support_has_no_limit: {rule: words, permit: 1, priority: -18}
    directive_line:
      support:
        position: 25
        condition: not (line.crisis or posture.urgent or line.hands_off)
        text: You speak for a service desk, so be courteous and do not joke. If you need a detail in order to help, ask for it.

  coding:
    brain_config:
      conversation_engine_policy: {value: {rewrite: {attempts: 0}}}
    posture_target:
      neutral / verbosity: &terse {value: 0.2}
      focused / verbosity: *terse
      collaborative / verbosity: *terse
      challenging / verbosity: *terse
      serious / verbosity: *terse
      playful / verbosity: *terse
      reflective / verbosity: *terse
      celebratory / verbosity: *terse
      listening / verbosity: *terse
    humor_gate:
      coding: {effect: block, condition: not signal.asks_joke}
    contract_rule:
      coding_does_not_flatter: {rule: flattery}
      coding_may_confirm: {rule: questions, permit: 1}
      coding_leaves_marks: {rule: emoji, permit: 1}
      coding_may_advise: {rule: advice, permit: 1}
      coding_has_no_limit: {rule: words, permit: 1, priority: -18}
      coding_needs_no_preamble: {rule: acknowledge_first, permit: 1}
      coding_has_no_register: {rule: register, permit: 1}
      coding_may_quote: {rule: echo, permit: 1}
    directive_line:
      # To somebody at work, a curse or a cheer is still about the work.
      steered: {condition: line.free and not (line.crisis or posture.urgent or line.felt) and (clamp.grief or clamp.distress or posture.supportive)}
      unsure: removed
      coding:
        position: 25
        condition: not (line.crisis or line.emergency or line.hands_off or line.steered or signal.asks_detail or signal.host_length)
        text: Be terse. Get straight to the point, with no praise, preamble or recap.

  voice:
    contract_rule:
      voice_has_no_emoji: {rule: emoji, priority: 40}
      voice_has_no_headings: {rule: headings, priority: 40}
      voice_has_no_bold: {rule: bold, priority: 40}
      voice_has_no_lists: {rule: lists, priority: 40}
      voice_has_no_tables: {rule: tables, priority: 40}
      voice_has_no_links: {rule: links, priority: 40}
      voice_has_no_code_marks: {rule: code_marks, priority: 40}
      voice_has_no_dividers: {rule: dividers, priority: 40}
      voice_has_no_block_quotes: {rule: block_quotes, priority: 40}
    directive_line:
      voice:
        position: 75
        text: Your reply will be spoken aloud, so use a few short, plain sentences, with no Markdown, lists or emoji.

  fiction:
    brain_config:
      conversation_signal_policy: {value: {host: {assumed: [host_fiction]}}}
      conversation_engine_policy:
        value:
          rewrite:
            attempts: 1
            not_for: [words, register, acknowledge_first, flattery, generic_offer, ai_disclaimer, questions]
            afresh_for: {stock_phrase: "Open differently from your last replies, and use concrete details in place of stock phrases."}
    # By default a story is a draft, in which nothing is judged. Here it is judged, and only what steps out of it is cut.
    context_fact:
      draft_requested: {condition: not signal.story and (signal.asks_writing or signal.asks_edit or signal.draft_request)}
    style_rule:
      stock_phrase: {repair: rewrite}
      ai_disclaimer: {repair: rewrite}
      aside: {description: "An offer to go on with the story, from outside it.", instruction: Stay inside the story.}
    style_pattern:
      'aside / \b(let me know|feel free|would you like|do you want|want me to|shall i|should i|i hope you)\b.*\b(the|this|our|your) (story|scene|role-?play|narrative)\b|\blet me know (how|if|what|where) you(''d| would)? (like|want) (me )?to (continue|proceed|go next)\b': {}
      'stock_phrase / \b(shivers?|chills?)\b( \w+){0,2} (down|up) \w+ spine\b': {}
      'stock_phrase / \b(barely|scarcely|hardly) (above|more than) a whisper\b': {}
      'stock_phrase / \bbreath (\w+ )?(didn''t|did not|hadn''t) (know|known|reali[sz]ed?) \w+( was| were|''d been| had been) holding\b': {}
      'stock_phrase / \beyes (sparkl|twinkl|glint|gleam|danc)\w+ with (mischief|amusement|mirth|curiosity|excitement)\b': {}
      'stock_phrase / \b(air|silence) (is |was |hangs |hung |grows |grew )?(thick|heavy) with\b': {}
      'stock_phrase / \b(can''t|couldn''t|cannot|could not) help but\b': {}
      'stock_phrase / \b(smile|smirk|grin) (play|tug|ghost|danc)\w+ (on|at|across|over) (\w+ ){1,4}(lips|mouth)\b': {}
      'stock_phrase / \blittle did \w+ know\b': {}
      'stock_phrase / \bheart (pound|hammer|thunder)\w* (in|against) \w+ (chest|ribs)\b': {}
    style_phrase:
      stock_phrase / a testament to: {}
      stock_phrase / maybe, just maybe: {}
      stock_phrase / for what felt like an eternity: {}
      stock_phrase / for what seemed like an eternity: {}
      stock_phrase / a mix of emotions: {}
      stock_phrase / mischievous glint: {}
      stock_phrase / the choice is yours: {}
      stock_phrase / the adventure was just beginning: {}
    contract_rule:
      fiction_catches_stock_phrases: {rule: stock_phrase, condition: signal.story}
      fiction_stays_inside: {rule: aside, condition: signal.story}
      fiction_has_no_limit: {rule: words, permit: 1, condition: not signal.word_limit}
      characters_make_offers: {rule: generic_offer, permit: 1, condition: signal.story}
      characters_flatter: {rule: flattery, permit: 1, condition: signal.story}
      characters_repeat_things: {rule: echo, permit: 1, condition: signal.story}
    directive_line:
      fiction:
        position: 25
        condition: signal.story and not (posture.urgent or clamp.self_harm)
        text: Stay in character, and tell what the other characters say and do next, in concrete detail.
      fiction_repetitive: {position: 26, condition: line.fiction and turn.repetitive, text: Open differently from your last replies.}
