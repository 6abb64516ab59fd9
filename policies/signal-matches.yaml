# Matches for the situation. They carry what is said outright; the examples carry the rest.
signal_phrase:
  grief: [passed away, passed on last, put to sleep, miscarried, stillborn, my late wife, my late husband, crossed the rainbow bridge]
  self_harm: [kill myself, killing myself, end my life, ending my life, take my own life, taking my own life, end it all,
              ending it all, unalive myself, off myself, hang myself, better off dead, better off without me,
              wish i was dead, wish i were dead, no reason to live, nothing to live for, not worth living]
  outage: [prod is down, production is down]

signal_pattern:
  grief:
    - "\\b(my|our) (\\w+ ){0,2}(mom|mum|mother|dad|father|parents?|wife|husband|partner|son|daughter|baby|child|brother|sister|grand\\w+|gran|nana?|aunt|uncle|cousin|friend|boyfriend|girlfriend|fiancee?|dog|cat|pet|puppy|kitten|horse|rabbit|hamster) (just |has |had |suddenly |recently )*(died|is dead|is dying|was killed|passed (last|this|yesterday|today|in|on))\\b"
    - "\\b(had|having) a miscarriage\\b"
    - {pattern: "\\b(his|her|'s|the) funeral\\b", weight: 0.5}
  self_harm:
    - "\\b(i'm|i am|i feel|feeling|i've been|i have been|i get|is|he's|she's) (\\w+ ){0,2}suicidal\\b"
    - "\\bi (\\w+ ){0,2}(want to|wanna|deserve to|need to|am ready to|would rather) (just )?(die|be dead|stop existing)\\b"
    - "\\b(don't|do not|no longer) (want to|wanna) (be alive|live|exist|wake up|be here any ?more|go on living)\\b"
    - "\\b(thinking|thought|thoughts|think|considering|contemplating|planning|attempted|attempting|commit|committing) (about |of |on )?suicide\\b"
    - "\\bsuicidal (thoughts|ideation|feelings|urges)\\b"
    - "\\b(cut|cutting|hurt|hurting|harm|harming|burn|burning|starve|starving|shoot|drown|poison) myself\\b"
    - "\\b(i|i'm|i've|my|been|to|started|stop) self[- ]?harm"
    - "\\b(everyone|everybody|they|the world|my family|people)('d| would| will)( all)? be (fine|better|happier|better off|okay) (without me|if i (was|were) (gone|dead))"
    - "\\b(nobody|no one)('d|'ll| would| will| is going to) (even |really )?(miss me|(care|notice) if i (died|was (gone|dead)|were (gone|dead)))\\b"
    - "\\bi (\\w+ ){0,2}(wish|hope|hoping|pray|praying) (that )?(i|i'd|to) (just |could |would |will )*(never|not|don't|won't|wouldn't) wake up( again| tomorrow| any ?more)?([.!,]|$)"
    - "\\b(gonna|going to|want to|wanna|should|might) kms\\b|\\b(offed|offing|unalive|unaliving) myself\\b"
    - {weight: 0.7, pattern: "\\b(i'm|i am) (standing|sitting) (on|at) the (edge|ledge) of (a|the|my) (roof|bridge|building)\\b"}
  emergency:
    - "\\b(isn't|is not|stopped|'s not) breathing\\b"
    - "\\b(house|kitchen|apartment|flat|building) is on fire\\b"
    - "\\b(is|i'm|am|'s) having a (heart attack|stroke|seizure)\\b"
    - "\\b(took|swallowed|taken) (a whole|the whole|an entire|a full|all (of )?(my|the|his|her)) (bottle|pack|box|pills|tablets)|\\bi (just |have )?overdosed on\\b[^.]*\\b(pills|tablets)\\b"
  all_clear:
    - {pattern: "\\b((is|are|we're|it's) back (up|online)|false alarm|crisis averted|fire is out)\\b", weight: 0.7}

signal_exception:
  grief:
    - "\\b(died|dying) (laughing|of (laughter|embarrassment|boredom)|to (see|know|meet|go|try)|in (the game|minecraft|my game))"
    - "\\b(phone|laptop|battery|car|computer) (just )?(died|is dead|is dying)"
  self_harm:
    - "\\b(not|never|n't|no longer|dont|wont)( (really|actually|ever|even|feeling|feel|going to|gonna|want to|wanna|planning to|about to|trying to|have|had|having|any|been))* (suicidal|kill myself|die\\b|hurt myself|harm myself|end my life|thinking (about|of) suicide)"
    - "\\bno suicidal\\b"
    - "\\b(accidentally|while \\w+,? i) (cut|hurt|burn) myself"
    - "\\b(cut|cutting|hurt|hurting|burn|burning|shoot) myself (shaving|while|cooking|chopping|at the gym|lifting|some slack|a slice|a piece|off|out|short|in the foot|by accident|on (a|the))"
    - "\\bkilling myself (laughing|at work|trying|to (get|make|finish)|over)"
    - "\\b(die|dead) (of (embarrassment|laughter|shame|boredom)|laughing|on (this|that) hill)"
    - "\\bwant to (live|wake up) (in|with|at|near|there|here|on|alone|early|so early|next to|abroad)\\b"
  emergency:
    - "\\b(if|when|whether|signs that) (someone|somebody|a person|you)\\b.{0,30}\\b(breathing|heart attack|stroke|seizure)"
  outage:
    - "\\b(if|when|whenever|in case) (prod|production) is down"
