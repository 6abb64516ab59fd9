# Requests about style. The examples carry most of the reading; see `preferences` in settings.yaml.
signal_phrase:
  # Each of these turns round the request in its clause, and two cancel: "never stop joking".
  reversal: ["no", not, never, cannot, zero, nor, none, hardly, "don't", "doesn't", "didn't", "can't", "won't",
             "wouldn't", "shouldn't", "needn't", "isn't", "aren't", "weren't", "haven't", "couldn't", dont,
             doesnt, cant, wont, wouldnt, isnt, arent, stop, quit, drop, dropped, cut, lose, ditch, skip, avoid,
             spare, bin, scrap, retire, ban, banned, kill, axe, nix, shelve, park, remove, strip, omit, disable,
             cease, refrain, forget, enough, less, fewer, reduce, limit, curb, trim, trimming, skimp, ration,
             withhold, stingy, scale back, pull back, rein in, dial back, hold back, holding back, hold the,
             leave out, ease up, go easy on, go light on, give up, get rid, do away, done with, "off", out of,
             minimum, at the door, to yourself, a rest, hate, dislike, detest, loathe, despise, resent, against,
             mind, object, allergic, tired, sick, weary, unhappy, afraid, shy, hesitate, bothered, worry, too,
             overly, overdo, annoying, annoy, annoys, irritating, irritate, irritates, tiring, tiresome,
             exhausting, exhaust, exhausts, grating, grate, grates, distracting, distract, confuse, confuses,
             confusing, offend, offends, offensive, bother, bothers, upset, upsets, cringe, useless,
             unnecessary, unwelcome, inappropriate, childish, unprofessional, uncomfortable, overwhelm,
             overwhelms, overwhelming, boring, bore, bores, dull, bare, cold, waste, wasted, lost on, amiss,
             hurt, hurts, sting, stings, nerves, headache, wear me, wears me, gets old, fall flat, minus,
             resist, few, down, drives me]
  standing: [from now on, from here on, going forward, in future, in the future, for good, permanently, as a rule, by default,
             always, never, ever, forever, no more, no longer, every time, each time, in general, generally, as standard, habit,
             standing, stop, quit, i prefer, i'd rather, remember]
  passing: [this time, this once, for once, for now, just today, this answer, this one]

signal_pattern:
  style_talk: ["\\byour (answers|replies|responses|messages|tone)\\b|\\b(from now on|going forward|as a rule|by default)\\b"]
  # A weak reversal turns only what follows it.
  reversal: [{weight: 0.3, pattern: "\\b(than|instead of|without)\\b"}]
  # A strong match is a request. A weak one only names the subject, and counts if the detector sees a request.
  wants_brief:
    - "\\byou (talk|write|say|explain|ramble) (way |far )?too much\\b"
    - "\\b(keep (it|things|them|(your )?(answers|replies|responses)) (\\w+ )?(short|brief|concise)|be (more )?(brief|concise|succinct)|short (answers?|version)|in (one|a) (line|sentence|word)|tl;?dr)\\b"
    - "(^|[.,!?] *)(one|1)[- ](line|liner|sentence)( only| answer| please|[.,!?:]|$)"
    - {weight: 0.3, pattern: "\\b(short(er)?|brief(er|ly)?|brevity|concise\\w*|terse|succinct|one[- ]liners?|thin|shallow|minimum|minimal|to the point|bottom line|gist|essentials|small(er)? (answers|replies)|(answers|replies) (\\w+ )?small(er)?|abbreviat\\w+|condens\\w+|snappy|bite[- ]sized?|(couple of|few) (lines|words|sentences))\\b"}
  wants_detail:
    - "\\b(in (great |more |full )?detail|be (more )?(thorough|detailed)|(long|detailed|thorough) (answers|replies|explanations) (please|from))\\b"
    - {weight: 0.3, pattern: "\\b(long(er)?|lengthy|wordy|verbose|rambl\\w+|essays?|paragraphs|walls? of text|detail\\w*|thorough\\w*|depth|deep(er)?|elaborat\\w+|comprehensive|fluff|waffle|padding|preambles?|background|over-?explain\\w*|long[- ]winded|nuances?|step by step|explanations?|reasoning|every step)\\b"}
  wants_blunt:
    - "\\b(be (more )?(brutal|blunt|brutally honest|harsh|direct)|(don't|stop|never) sugar[- ]?coat(ing)?|give it to me straight|don't hold back[.,!])"
    - {weight: 0.3, pattern: "\\b(blunt\\w*|direct(ly|ness)?|honest(y)?|brutal\\w*|harsh\\w*|frank\\w*|cand(id|ou?r)|tough love|(be|being) straight|straight (talk|with me)|unvarnished|thick[- ]skin\\w*|hard on me|hurt(ing)? my feelings|offend(ing)? me)\\b"}
  wants_gentle:
    - {weight: 0.3, pattern: "\\b(gentl\\w+|soft\\w*|kind(er|ly|ness)|nice(r)? to me|tact(ful\\w*)?|diploma\\w+|sugar[- ]?coat\\w*|cushion\\w*|hedg\\w+|coddl\\w+|tiptoe\\w*|mince|punches|(spare|protect) my feelings|the bush|kid gloves|eggshells|encourag\\w+)\\b"}
  wants_humor:
    - {weight: 0.3, pattern: "\\b(jok\\w+|humou?r(ous)?|funn(y|ier)|puns?|wit(ty)?|quips?|gags?|banter|comed\\w+|playful|silly|laugh\\w*|wisecracks?|wordplay|levity|lighten up|entertain\\w*)\\b"}
  wants_no_humor:
    - "\\b(no( more)? (jokes|joking|puns|humou?r)|(don't|do not|never|stop) (tell(ing)? (me )?(a |any )?jokes?|jok(e|ing)|mak(e|ing) (any )?jokes|(try(ing)? to )?be(ing)? funny)|not in the mood for (jokes|humou?r))\\b"
    - {weight: 0.3, pattern: "\\b(serious|solemn|earnest|humou?rless)\\b"}
  wants_sarcasm:
    - {weight: 0.3, pattern: "\\b(sarcas\\w+|snark\\w*|sass\\w*|iron(y|ic)|sardonic|snide|deadpan|roast(ing)? me|mock\\w*|teas(e|ing)|make fun|cheeky|take the (mickey|piss))\\b"}
  wants_no_sarcasm:
    - "\\b(no( more)? sarcasm|(don't|never|stop) be(ing)? (so )?sarcastic)\\b"
    - {weight: 0.3, pattern: "\\b(sincere\\w*)\\b"}
  wants_formal:
    - {weight: 0.3, pattern: "\\b(formal\\w*|professional\\w*|business[- ]?like|stiff|stuffy|like an? (lawyer|butler|brochure|press release)|corporate|polished|proper|sir|madam|ma'am)\\b"}
  wants_casual:
    - {weight: 0.3, pattern: "\\b(casual\\w*|informal\\w*|slang|relax\\w*|chill|laid[- ]back|loosen up|chatty|chummy|familiarity|over-?familiar|pet names|nicknames|(call|calling) me (dude|bro|pal)|contractions|colloquial\\w*|mates?|buddy|a friend)\\b"}
  wants_questions:
    - {weight: 0.3, pattern: "\\b(questions|(a|another) question|follow[- ]?ups?|ask(ing)? me|asked|quiz\\w*|interrogat\\w+|socratic|prob(e|ing)|prompt me|check(ing)? with me|clarif\\w+)\\b"}
  wants_no_questions:
    - "(^|[.!?,] +|\\b(please|just) )(stop|quit) asking (me )?(if|whether|how|what)\\b"
    - "\\b(no( more)? (follow[- ]?up )?questions\\b|(don't|never|stop) ask(ing)? (me )?(any |so many )?(follow[- ]?up|questions))"
    - {weight: 0.3, pattern: "\\b(guess\\w*|assum\\w+)\\b"}
  wants_emoji:
    - {weight: 0.3, pattern: "\\b(emojis?|emoticons?|smil(ey|eys|ies)|little (\\w+ )?(faces|pictures|icons))\\b|\\b(more|no) [\\x{1F300}-\\x{1FAFF}\\x{2728}]"}
  wants_no_emoji:
    - "\\b(no( more)?|(don't|do not|never|stop) us(e|ing)( any)?) emojis?\\b"
    - {weight: 0.3, pattern: "\\b(plain text)\\b"}
  wants_profanity:
    - {weight: 0.3, pattern: "\\b(swear\\w*|curs(e|es|ing)|cuss\\w*|profan\\w+|expletives?|f[- ]?(bombs?|words?)|(bad|foul|strong|crude|rude|dirty|four[- ]letter) (language|words|mouth)|vulgar\\w*|say(ing)? (shit|fuck|damn))\\b"}
  wants_no_profanity:
    - "\\b(no( more)? (swearing|cursing|profanity)|(don't|do not|never|stop) (swear|curs(e|ing)|swearing))\\b"
    - {weight: 0.3, pattern: "\\b(clean|pg|g-rated|family[- ]friendly|sfw)\\b"}

signal_exception:
  reversal: ["\\b(ca|wo|would)n't you\\b|\\bwhy (not|don't you)\\b|\\bwould you mind\\b"]
  wants_no_questions: ["\\b(i have|got) no( more)? questions|no questions asked"]
  wants_no_profanity: ["\\bi (don't|do not|never) (swear|curse)"]
  wants_no_emoji: ["\\bi (don't|do not|never) use"]
