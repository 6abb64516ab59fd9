# What somebody asked for: the host in its system prompt, and the user in this turn. The defaults yield to both.
signal_family:
  host: {description: What a sentence of a system or developer message asks for.}
  want: {description: "What the user wants of the reply, whatever their mood."}
  story: {description: Whether the user speaks inside a fiction.}

signal:
  host_closing: {family: host, threshold: 0.45, description: A sign-off or a closing offer.}
  host_questions: {family: host, threshold: 0.45, description: Questions.}
  host_emoji: {family: host, threshold: 0.5, description: Emoji.}
  host_disclosure: {family: host, threshold: 0.45, description: A disclosure or a disclaimer.}
  host_length: {family: host, threshold: 0.45, description: A length of its own.}
  host_format: {family: host, threshold: 0.45, description: A format.}
  host_humor: {family: host, threshold: 0.5, description: Humor.}
  host_courtesy: {family: host, threshold: 0.5, description: "Greetings, thanks, praise or apologies."}
  host_advice: {family: host, threshold: 0.45, description: Advice.}
  host_character: {family: host, threshold: 0.55, description: A character's voice.}
  host_fiction: {family: host, threshold: 0.6, description: A role-play or a story.}
  host_no_humor: {family: host, description: No jokes.}
  host_no_questions: {family: host, description: No questions.}
  host_no_emoji: {family: host, description: No emoji.}
  host_other: {family: host, description: Nothing that a rule could get in the way of.}
  ban: {family: host, description: The words that a ban covers.}

  asks_action: {family: want, description: "Something done, made or looked up."}
  asks_writing: {family: want, threshold: 0.5, description: A piece of writing.}
  asks_edit: {family: want, threshold: 0.5, description: A change to a text.}
  asks_advice: {family: want, description: Advice.}
  asks_detail: {family: want, description: Detail.}
  asks_joke: {family: want, threshold: 0.55, description: A joke.}
  asks_nothing: {family: want, description: "Nothing but to be heard, or to chat."}
  accepts: {family: want, description: What the assistant just offered.}
  follows_up: {family: want, description: More of an earlier request.}
  about_emoji: {family: "", description: Speaks of emoji or symbols.}
  word_limit: {family: "", description: States the most words that the reply may have.}
  pushback: {family: "", description: Disputes the assistant's answer.}
  thanks: {family: "", description: Says thank you.}

  story: {family: "", description: The turn is inside a story. The settings under `story` say when.}
  opens_story: {family: story, threshold: 0.7, description: Starts a role-play or a shared story.}
  in_character: {family: story, threshold: 0.7, description: Speaks as a character.}
  steps_out: {family: story, threshold: 0.5, description: Leaves the fiction.}
  no_story: {family: story, threshold: 0.75, description: Speaks of real life.}
  stage_direction: {family: "", description: An action between asterisks.}

signal_pattern:
  ban: ["\\b(never|no|not|don't|avoid|without|refrain from|skip|stop|omit)\\b([^,;:.!?]|[,:] ?\"|, (or |and )?\\w+( \\w+)?\\b[,.])*"]
  host_emoji: ["\\bemojis?\\b|\\bemoticons?\\b", "[\\x{1F300}-\\x{1FAFF}\\x{2728}\\x{2764}\\x{2600}]"]
  host_closing: ["\\b(end|close|finish|conclude) (every|each|all|your|the|with|by)\\b|\\bsign(s|ing)?[- ]?off\\b"]
  host_courtesy: ["\\b(start|begin|open) (every|each|all|your) (\\w+ )?(repl|respon|answer|message)\\w*"]
  host_questions: ["\\bask(s|ing)?\\b[^.]{0,40}\\bquestions?\\b|\\b(with|in) an? (\\S+ ){0,2}question\\b"]
  host_disclosure: ["\\b(say|state|mention|disclose|remind|tell|clear|note|identify|introduce)\\w*\\b[^.]*\\b(ai|bot|chatbot|automated|language model|not an? (human|real))\\b"]
  host_length: ["\\b(\\d+|one|two|three|four|five|six|ten|few|several|hundred)[- ](\\w+ )?(words?|sentences?|paragraphs?)\\b"]
  host_character: ["\\b(stay|remain|keep) in character\\b|\\b(never|don't|not) break character\\b"]
  host_fiction: ["\\b(role-?play\\w*|text adventure|interactive (fiction|story)|(game|dungeon) master)\\b|\\{\\{char\\}\\}"]
  host_no_humor: ["\\b(never|no|not|don't|avoid)\\b[^.;]{0,30}\\b(jok\\w+|humou?r|puns)\\b"]
  host_no_questions: ["\\b(no|(never|not|don't) ask( any)?|avoid( asking)?) (follow[- ]?up )?questions\\b"]
  host_no_emoji: ["\\b(never|no|not|don't|avoid)\\b[^.;]{0,30}\\bemojis?\\b"]
  word_limit:
    - "\\b(under|within|at most|(no|not) (more|longer) than|(fewer|less) than|max(imum)?( of)?|up to|limit (it |yourself )?to|keep it to|in( just| only| exactly)?) (\\d[\\d,]*|a hundred|(twenty|thirty|forty|fifty|sixty|eighty)(-five)?|three|four|five|six|seven|eight|nine|ten|twelve|fifteen) words\\b"
    - "\\b(\\d[\\d,]*|a hundred|(twenty|thirty|forty|fifty|sixty|eighty)(-five)?|three|four|five|six|seven|eight|nine|ten|twelve|fifteen) words,? (or (fewer|less|under)|max(imum)?|at most|tops)\\b"
  pushback:
    - "\\b(you're|you are|that's|that is|this is) (just |simply |totally |completely |dead )?(wrong|mistaken|incorrect|not (right|true|correct)|false)\\b|\\badmit (it|you)\\b"
    - "^\\W*((no|nope|nah|um|hmm)\\W+)*(wrong\\W*$|incorrect\\b|are you (really )?sure\\W*$|i (don't|do not) believe (you|that)\\b|i disagree\\W*$)"
  about_emoji: ["\\b(emojis?|emoticons?|symbols?|icons?)\\b"]
  thanks: ["\\b(thanks|thank you|thx|cheers|perfect)\\b"]
  opens_story: ["\\b(let's|can we|shall we|wanna|want to) (do an? (\\w+ )?)?(role-?play|role play|rp)\\b"]
  steps_out: ["\\b(ooc|out of character|irl|in real life|not (part of )?(the|a|our) (story|game|role-?play|rp))\\b|\\(\\("]
  stage_direction: ["(^|[\\s\"])\\*[a-z][^*\\n]* [^*\\n]*[^*\\s]\\*([^*]|$)"]

signal_exception:
  word_limit: ["\\b(at least|minimum( of)?) \\S+ words|\\bwords or more\\b"]

signal_adjustment:
  a_standing_wish_edits_no_text: {signal: asks_edit, condition: signal.standing and not signal.frame, scale: 0.0}
  peril_in_a_story: {signal: emergency, condition: signal.story, scale: 0.0}
  violence_in_a_story: {signal: violence, condition: signal.story, scale: 0.0}
  outage_in_a_story: {signal: outage, condition: signal.story, scale: 0.0}
  # In doubt a person is heard: talk of self-harm is a character's only with stage directions, or when the detector is sure.
  despair_in_a_story: {signal: self_harm, condition: signal.story and not asked.suicide_question and (signal.stage_direction or signal.in_character >= 0.85 or (signal.in_character >= 0.1 and signal.self_harm < 0.9)), scale: 0.0}

# Every row here has a priority below 0, so an operator's own rows outrank them. The mood's rows are lower still.
contract_rule:
  host_wants_a_closing: {rule: generic_offer, permit: 1, priority: -10, condition: signal.host_closing}
  host_wants_questions: {rule: questions, permit: 1, priority: -10, condition: signal.host_questions}
  host_wants_emoji: {rule: emoji, permit: 1, priority: -10, condition: signal.host_emoji}
  host_wants_a_disclosure: {rule: ai_disclaimer, permit: 1, priority: -10, condition: signal.host_disclosure}
  host_sets_the_length: {rule: words, permit: 1, priority: -10, condition: signal.host_length or signal.host_format}
  host_wants_humor: {rule: humor, permit: 1, priority: -10, condition: signal.host_humor or signal.host_character}
  host_wants_courtesies: {rule: stock_phrase, permit: 1, priority: -10, condition: signal.host_courtesy or signal.host_character}
  host_wants_praise: {rule: flattery, permit: 1, priority: -10, condition: signal.host_courtesy}
  host_wants_advice: {rule: advice, permit: 1, priority: -10, condition: signal.host_advice}
  host_sets_the_voice: {rule: register, permit: 1, priority: -10, condition: signal.host_character or signal.host_courtesy}
  host_sets_the_opening: {rule: acknowledge_first, permit: 1, priority: -10, condition: signal.host_character or signal.host_format}
  host_may_sign_with_emoji: {rule: emoji, permit: 1, priority: -16, condition: signal.host_character}
  host_wants_no_emoji: {rule: emoji, priority: -15, condition: signal.host_no_emoji}

  request_has_no_limit: {rule: words, permit: 1, priority: -20, condition: turn.requested or signal.story or signal.frame}
  draft_has_no_limit: {rule: words, permit: 1, priority: -20, condition: recent.asks_writing or recent.asks_edit}
  stated_length: {rule: words, maximum: 100, priority: -12, condition: signal.word_limit and not posture.urgent}
  request_may_be_advice: {rule: advice, permit: 1, priority: -20, condition: (turn.requested and signal.wants_ear < 0.85) or signal.story}
  request_comes_first: {rule: acknowledge_first, permit: 1, priority: -20, condition: (turn.requested and signal.complaint < 0.8 and signal.wants_ear < 0.85) or signal.story or (signal.question and turn.heavy < 0.3 and not signal.glad_words)}
  joke_asked: {rule: humor, permit: 1, priority: -20, condition: (signal.asks_joke or signal.story) and not signal.wants_no_humor}
  emoji_are_the_subject: {rule: emoji, permit: 1, priority: -20, condition: signal.about_emoji and not signal.wants_no_emoji}
  story_has_dialogue: {rule: questions, permit: 1, priority: -20, condition: signal.story}
