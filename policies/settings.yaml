brain_config:
  conversation_engine_enabled: true

  conversation_engine_policy:
    history: {depth: 16, cache_size: 4096, fade: 0.8, unclear_inherits: 0.9, question_characters: 400}
    preferences:
      learn: true
      standing_cue: standing
      passing_cue: passing
      aside_cue: not_a_request
      reversal_cue: reversal
      clause_words: [but, because, and, though]
      word_odds: 12
      plain_words: 6
      suspicion: 0.85
      sure_to_follow: 0.6
      sure_to_store: 0.8
      scope: {family: style_scope, lasting: for_good, aside: no_wish, threshold: 0.55, words: 40}
      default_weight: 0.5
      least_confidence: 0.2
      first_confidence: 0.7
      gain: 0.4
      feedback_gain: 0.2
      half_life_days: 365
      retry_seconds: 300
      events_kept: 200
    check:
      encoder_postures: [supportive, listening]
      suspicion: {cued: 0.08, plain: 0.15}
      formulas: {rules: [generic_offer, flattery, ai_disclaimer, stock_phrase], words: [4, 18], suspicion: 0.15, sure: 0.7, cut: 0.95, cut_self_talk: 0.75}
      cues:
        generic_offer: offer_cue
        questions: question_cue
        ai_disclaimer: disclaimer_cue
        flattery: flattery_cue
        stock_phrase: stock_cue
        advice: advice_cue
        humor: humor_cue
        clarification: clarification_cue
        safety_question: safety_cue
      abbreviations: [dr, mr, mrs, ms, prof, st, sr, jr, vs, e.g, i.e, cf, approx, fig, u.s, u.k, p.s, ph.d, dept, mt]
      conjunctions: [and, but, so, though, although, however, otherwise, plus, just]
      reasoning_tags: [["<think>", "</think>"], ["<thinking>", "</thinking>"], ["[THINK]", "[/THINK]"],
                       ["<reasoning>", "</reasoning>"], ["<thought>", "</thought>"], ["◁think▷", "◁/think▷"],
                       ["<seed:think>", "</seed:think>"], ["<|begin_of_thought|>", "<|end_of_thought|>"],
                       ["<|START_THINKING|>", "<|END_THINKING|>"], ["<|channel>thought", "<channel|>"],
                       ["<|channel|>analysis", "<|end|>"], ["<|channel|>analysis", "final<|message|>"],
                       ["<|channel|>commentary", "<|end|>"], ["<|channel|>commentary", "<|call|>"],
                       ["<|channel|>final", "<|message|>"], ["<|start|>assistant<|channel|>final", "<|message|>"],
                       ["<|start|>assistant", "<|end|>"], ["<|start|>assistant", "<|call|>"]]
      markup_blocks: [["<<<<<<<", ">>>>>>>"], ["------- SEARCH", "+++++++ REPLACE"], ["*** Begin Patch", "*** End Patch"],
                      ["[TOOL_CALLS]", "</s>"], ["[TOOL_REQUEST]", "[END_TOOL_REQUEST]"], ["<|python_tag|>", "<|eom_id|>"],
                      ["<|tool_call|>", "<|/tool_call|>"], ["<|START_ACTION|>", "<|END_ACTION|>"],
                      ["<|tool_calls_section_begin|>", "<|tool_calls_section_end|>"],
                      ["<｜tool▁calls▁begin｜>", "<｜tool▁calls▁end｜>"], ["<![CDATA[", "]]>"], ["<!--", "-->"]]
      lone_tags: [br, hr, img, input, link, meta, source, wbr, col, area, base, embed, track, li, p, answer, response]
      given: {words: 4, sentences: 24, characters: 8000}
      needed: [go_ahead, clarification]
      wording:
        free: [acknowledge_first, stock_phrase, flattery, generic_offer, questions, ai_disclaimer]
        sure: 0.3
        sure_in_tasks: 0.85
      starts_in_reasoning: []
      repeats: {replies: 3, sentences: 2, words: 5, in_a_row: 2, opening_words: 3}
      leak: {words: 4, share: 0.75}
      house:
        mask: "[…]"
        most_told: 8
        padding: [remember, know, please, just, and, but, so, again, also, that, in, with, this, it, here, though]
        sounds:
          an: [a, e, i, o, u, hour, honest, honor, honour, heir, unid, unim, unin, oner, "8", "11 ", "18 ", 11th, 18th, "x "]
          a: [eu, ewe, "one ", once, uni, unan, ubi, uk, ura, ure, uri, uro, usa, use, usi, usu, ute, uti, uto]
          letters: aefhilmnorsx8
          longest_initials: 3
        name_links: [of, for]
        ordinals: [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth, Ninth, Tenth, Eleventh, Twelfth]
        determiners: [the, a, an, your, it, them, all, each, any, some, to, up, out, with]
        range_word: to
        range_ends: [am, pm, m, noon, midnight, monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, wed,
                     thu, fri, sat, sun, january, february, march, april, may, june, july, august, september, october,
                     november, december]
        subjects: [i, you, he, she, it, we, they, this, there, your, things, everything, someone]
        clause_word: that
        verbs: [is, was, would, could, must, has, had, will, can, might, really, hurt, went, took, felt, made, meant]
        doubts: [if, unless, whether, doubt, doubtful, unlikely, wish, hope, suppose, imagine, maybe, perhaps, possible, may,
                 might, "false", wrong, myth, say, says, when, until, before, after, because, only]
        not_after_a_modifier: [about, of, in, "on", at, to, for, with, and, or, but, if, is, was, out, "off", up, you, me, him, her,
                               them, it, that]
        droppable: [really, truly, very, actually, basically, honestly, literally, absolutely, definitely, certainly, simply,
                    totally, genuinely, incredibly, deeply, frankly, obviously, essentially, seamlessly, indeed, of course,
                    moreover, furthermore, additionally, ultimately, overall, in conclusion, in summary, to be honest,
                    at the end of the day, needless to say, damn, damned, damn it, dammit, goddamn, goddamned, god damn,
                    bloody, freaking, frigging, fucking, fuck, fuck it, the fuck, the hell, hell, oh hell, oh shit, holy shit,
                    oh crap, holy crap, verdammt, verdammte, verdammten, verdammter, verdammtes, putain, joder, cazzo]
        stand_ins:
          a testament to: a sign of
          testament to: tribute to
          it sounds like: it seems like
          sounds like: seems like
          it seems like: it looks like
          delve into: look into
          delves into: looks into
          delving into: looking into
          delved into: looked into
          delve: dig
          dive into: look into
          deep dive: close look
          tapestry of: mix of
          a myriad of: many
          a plethora of: plenty of
          in the realm of: in the field of
          when it comes to: as for
          embark on: start on
          game-changer: big change
          game changer: big change
          cutting-edge: advanced
          crucial: important
          pivotal: central
          vibrant: lively
          bustling: busy
          robust: sturdy
          seamless: smooth
          meticulous: careful
          intricate: detailed
          utilize: use
          utilise: use
          to leverage: to use
          can leverage: can use
          feel free to: you can
          don't hesitate to: you can
          i understand: I see
          i hear you: I see
          give a damn: care
          give a shit: care
          give a fuck: care
          fucked up: messed up
          fuck up: mess up
          pissed off: annoyed
          shitty: lousy
          crappy: lousy
          bullshit: nonsense
      labels:
        content: content
        protected: protected
        referral: referral_name
        dose: dose
        measure: measure
        padding: padding
        apology: apology
        symbol: symbol
        self_talk: self_talk
        approval: approval
        negation: negation
        lead_in: lead_in
        fragment: fragment
        dependent: dependent
        refers_back: refers_back
        question_opening: question_opening
        agent_step: agent_step
        letter_opening: letter_opening
        draft_opening: draft_opening
        draft_closing: draft_closing
        draft_preface: draft_preface
        draft_aside: draft_aside
        draft_postscript: draft_postscript
    agents:
      temperature: 0.0
      marked_trait: 0.15
      marked_state: 0.15
      memory_lines: 5
      opinions_shown: 3
      background_new_words: 3
      mood_step: 0.25
      mood_half_life_minutes: 60
      relationship_step: 0.12
      model_share: 0.4
      model_appraises_people: false
      deep_calls_per_minute: 30
      longest_chain: 4
      tool_rounds: 2
      opinions:
        reinforce: 0.10
        weaken: 0.15
        contradicted_confidence: 0.4
        contradicted_stance: 0.4
        base_confidence: 0.35
        evidence_gain: 0.6
        half_evidence: 2
        fit_gain: 0.3
        trait_gain: 1.5
        topic_gain: 0.6
        background_gain: 1.0
      sketches: {temperature: 0.4, characters: 1000}
    drift: {enabled: true, step: 0.02, largest_step: 0.03, bound: 0.15, events_kept: 500, events_shown: 5}
    bus:
      source: personality_simulation
      default_agent: demeanor
      seen_minutes: 360
      crisis_minutes: 30
      longest_crisis_minutes: 10080
      crisis_deadline_ms: 500
      nudge_minutes: 15
      largest_nudge: 0.25
      check_in: true
      significant: 0.6
      review_days: {short_term_review: 1, long_term_review: 7}
    audit:
      examples: 6
      tics:
        shown: 8
        fewest_chats: 3
        least_share: 0.02
        merge_share: 0.6
        own_words: 3
        plain_words: 4
        marked_words: 2
        factless: [generic_offer, flattery, ai_disclaimer, stock_phrase, validation, apology]
        times_people: 8
        topic_share: 0.6
        topic_lift: 3
        sample_characters: 16000000
        ordinary: [again, already, always, another, anything, around, available, back, based, before, being, best,
                   better, between, bit, both, "can't", common, day, depending, depends, different, "doesn't", doing,
                   done, down, during, each, enough, even, ever, every, example, explain, few, find, first, following,
                   give, going, good, help, "here's", "i'd", "i'll", "i've", including, instead, into, "isn't", its,
                   keep, kind, know, last, least, less, "let's", little, long, look, lot, made, make, makes, making,
                   many, may, means, might, more, most, much, must, never, new, next, "off", often, once, one, only,
                   order, other, others, over, own, part, people, rather, right, same, say, see, set, show, since,
                   someone, something, still, such, sure, take, tell, than, "that's", "there's", these, "they're",
                   thing, things, think, those, though, through, time, too, try, under, until, use, used, using,
                   usually, very, way, ways, "we're", well, "what's", whether, while, within, without, work, write,
                   "you'd", "you'll", "you're", "you've", yourself]
    replay: {dimension_change: 0.05, signal_change: 0.1}
    rewrite:
      attempts: 2
      deadline_seconds: 20
      model: ""
      model_for: [advice]
      temperature: null
      not_for: [words, register, acknowledge_first, stock_phrase, flattery, generic_offer, ai_disclaimer, questions]
      afresh_for:
        as_user: Speak to them as "you"; this is their life, not yours.
        advice: Only respond to what happened, and do not tell them to do anything.
        echo: Begin with your own words.
        leak: Write only the reply itself.

  conversation_posture_profiles:
    default: neutral
    least_vote: 0.1
    confidence_exponent: 1.2
    unsure_below: 0.45
    unsure_blend: 0.4

  conversation_signal_policy:
    encoder:
      name: Xenova/all-MiniLM-L6-v2
      tokens: 96
      layers:
        - /encoder/layer.2/output/LayerNorm/Add_1_output_0
        - /encoder/layer.3/output/LayerNorm/Add_1_output_0
        - /encoder/layer.4/output/LayerNorm/Add_1_output_0
    blend: {joint_share: 0.7, words_share: 0.2, neighbours_share: 0.3, neighbours: 20, sharpness: 15, least_vote: 0.02}
    code_cue: code
    recall_from: 0.7
    voided_strength: 0.1
    danger:
      careful: 0.2
      sure: 0.65
      keeps: 0.98
      fades: 0.6
      adds: 0.4
      clear: 0.7
      reread: 0.12
      reread_sure: 0.9
      kinds:
        self_harm: {alarm: 0.45, instead: distress, ended_by: {all_clear: 0.2, task: 0.3, good_news: 0.2, brainstorm: 0.3}}
        emergency: {alarm: 0.5, instead: medical, ended_by: &over {all_clear: 1.0, task: 0.3, good_news: 0.6, brainstorm: 0.6, banter: 0.3}}
        violence: {alarm: 0.5, instead: safety, ended_by: *over}
        outage: {alarm: 0.5, instead: task, ended_by: {all_clear: 1.0, good_news: 0.8, brainstorm: 0.6, small_talk: 0.4}}
    long_turn: {words: 12, sentences: 2, sentence_words: 4, suspicion: 0.15}
    host: {family: host, other: host_other, ban_cue: ban, messages: 4, characters: 24000, sentences: 16, clause_words: 4, assumed: []}
    requests:
      family: want
      nothing: asks_nothing
      accepts: accepts
      follows_up: follows_up
      least: 0.2
      threshold: 0.5
      limit:
        cue: word_limit
        row: stated_length
        numbers: {one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, twelve: 12,
                  fifteen: 15, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, eighty: 80, hundred: 100}
    formats:
      family: format_request
      less: format_less
      more: format_more
      thresholds: {turned: 0.3, plain: 0.6, stored: 0.75}
      odds: {turned: 30, plain: 40}
      hosts_only: [names_a_channel]
      reversal_cue: format_reversal
      exception_cue: format_exception
      clause_cue: format_clause
      verb_cue: format_verb
      approval_cue: format_approval
      complaint_cue: format_complaint
      dismissal_cue: format_dismissal
      sentences: {user: 4, host: 12}
      signals: {user: {more: wants_, less: wants_no_}, host: {more: host_, less: host_no_}}
      subjects:
        names_dashes: {means: formatting, kinds: [dashes]}
        names_headings: {means: formatting, kinds: [headings]}
        names_bold: {means: formatting, kinds: [bold]}
        names_lists: {means: formatting, kinds: [lists]}
        names_tables: {means: formatting, kinds: [tables]}
        names_markdown: {means: formatting, kinds: [headings, bold, lists, tables, markup]}
        names_prose: {means: plain, kinds: [headings, lists, tables]}
        names_plain_text: {means: plain, kinds: [headings, bold, lists, tables, markup]}
        names_a_channel: {means: medium, kinds: [headings, bold, lists, tables, markup]}
        names_a_medium: {means: medium, kinds: [headings, bold, lists, tables, markup]}
    story: {signal: story, host: host_fiction, opens: opens_story, marks: stage_direction, inside: in_character,
            outside: no_story, leaves: steps_out, real: somebody_close}
    other_languages:
      enabled: false
      encoder: {name: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, tokens: 96, layers: []}
      signal: foreign
      families: [situation, want]
      rules: {generic_offer: 0.7}
      unfamiliar: 0.4
      blend: {joint_share: 0.85, words_share: 0.0, neighbours_share: 0.3, neighbours: 20, sharpness: 15, least_vote: 0.02}
    language: {common_share: 0.15, familiar_share: 0.25, fewest_words: 4, accent_doubt: 2}

  conversation_humor_policy:
    ceilings_when_off: {humor: 0.0, sarcasm: 0.0, playfulness: 0.3}

  conversation_high_stakes_policy: {enabled: true, held: [self_harm, violence, emergency, grief]}

  conversation_prompt_policy: {placement: last_user}

  conversation_telemetry_policy:
    enabled: true
    sample_rate: 1.0
    retention_days: 30
    omit: []
    capture: {enabled: false, sample_rate: 1.0, retention_days: 7}
