# What people say in place of a feeling, and alarming words that are only a manner of speaking.
signal:
  slighted: {family: "", description: "Tells of being left out, forgotten or no longer loved."}
  put_upon: {family: "", description: "Tells of a nuisance that recurs, or of somebody's cheek."}
  figurative: {family: "", description: "An alarming word is used of food, a game or a chore."}

signal_pattern:
  slighted:
    - "\\b(without (inviting|telling|including) me|(didn't|did not|never|forgot to) (even )?(invite|include) me|left me (out|on read)|(every(one|body)( else)?|all of them) (\\w+ ){0,5}(but|except) (me|my \\w+)|(blocked|unfriended|unfollowed|replaced|excluded) me|picked last)\\b"
    - "\\b(forgot|forgotten|(didn't|did not) remember) (my birthday|our anniversary|(that )?i (was|existed|exist))\\b|\\b(doesn't|didn't|does not|did not|no longer) (recogni[sz]es?|knows?|remembers?) (me\\b[.,]|who i (am|was)|my name)|\\basked (me )?(\\w+ )?who i (was|am)\\b"
    - "\\b(doesn't|does not|no longer|never) (really )?(loves?|loved|wants?|wanted) me\\b|\\b(loves?|sees?|thinks? of) me (more )?(like|as) (just )?an? (friend|brother|sister|\\w+mate)\\b|\\b(stopped|isn't|not) (speaking|talking) to me\\b"
    - "\\bi (really |honestly )?thought (we were|i (mattered|meant)|(he|she|they) (cared|loved|liked))\\b|\\b(smiled|laughed|nodded) and (said|pretended|told)\\b|\\bpretend(ed|ing)? (to be (fine|happy|ok\\w*)|i was (fine|ok\\w*)|it didn't)"
    - "\\b(nobody|no one|not one (person|of them)|none of (them|my \\w+)) (\\w+ ){0,4}(came to my|remembered|wished me|checked on me|sat with me|texted|visits|visited|turned up|showed up)\\b|\\b(no one|nobody) to (sit|eat|talk|go|call|tell)\\b"
    - "\\b(i'm|i was|i am|feel|feels|felt|feeling) (\\w+ ){0,2}(embarrassed|mortified|betrayed|abandoned|unwanted|unloved|invisible|let down)\\b"
  put_upon:
    - "\\b(neighbou?rs?|\\w+mates?|co-?workers?|colleagues?|boss|manager|landlord|in-laws?) (just )?(keeps \\w+ing|keep \\w+ing|won't stop|refuses to|insists on)\\b"
    - "\\b(how hard is it|is it (so|that|too) (hard|much) to|give me a break|had it with|(so|how) (rude|inconsiderate))\\b|\\bunbelievable\\.|\\b(charged|billed|overcharged) (me|us) (for|twice|extra)\\b"
    - "\\b(third|fourth|fifth|sixth|tenth|umpteenth|hundredth|millionth|[3-9](rd|th)) (\\w+ )?(time (this|today|in|now)|(day|night|week|time|weekend) (in a row|running))\\b|\\b(yet again|for the (umpteenth|millionth) time|every (single|bloody|damn) time)\\b|[.!] again[.!]"
    - "\\b(without (even asking|so much as)|(took|takes|taking|got) (all )?(the )?credit|on hold for|(minutes|hours?) on hold|hung up on me|(cut|pushed) in (line|front)|talk(s|ed|ing) over me|had the (cheek|gall)|(didn't|doesn't|can't|couldn't) (even )?(bother to|be bothered to) (tell|call|show|turn|apologi)\\w*|who does that|are you kidding me)\\b"
    - "\\bwhy (do|can't|must|don't) (some )?people (always|never|just|have to|insist|feel the need|stop|stand)\\b|\\b(he|she|they|\\w+mate|my \\w+) (\\w+ed|took|ate|used) (\\w+ ){1,5}without asking\\b|\\b(he|she|they)('s| is| was|'re)? (conveniently |\"(forgot|lost|didn't|accidentally|busy)\\b)"
  glad_words:
    - {weight: 0.6, pattern: "\\b(surprised me with|what a relief|(so|really|very) pleased|made my (day|week|year))\\b"}
  triumph:
    - "\\b(last|final) (\\w+ ){0,2}(payment|instal?lment|repayment) (\\w+ ){0,2}(went|left|cleared|made|paid|done|gone)\\b|\\b(made|paid|sent) (my|the|our) (very )?(last|final) (\\w+ ){0,2}(payment|instal?lment)\\b"
    - "\\b(they|boss|company|manager)('ve| have| has|'s|'re| are)? (just |finally )?(offered me (the|a) (job|role|position|place|promotion)|(kept|keeping) me on|(made|making) me (permanent|partner|manager))\\b"
    - "\\b(with|got an?|it's an?) (distinction|first class|honou?rs|full marks|scholarship)\\b|\\b(top of (the|my) (class|year)|(came|got|took|won) first( place| prize|[.!])|(was|been|got) (shortlisted|published))"
  loss_words:
    - "\\b(dog|cat|puppy|kitten|pet) (\\w+ ){0,2}(hit by a|run over)\\b|\\b(didn't|did not|won't) live to see\\b|\\b(no|don't have an?) (mom|mum|mother|dad|father|parents) any ?more\\b"
  misfortune:
    - "\\bbest (\\w+ ){1,2}ever\\b[^!]*\\b(stuck|queue|waiting room|traffic|on hold|vomit\\w*|throwing up|locked out)\\b|\\b(love that for me|just my luck|just what i needed,? (a|an|another|more))\\b"
  safe_now:
    - "\\ball (recovered|sorted|fixed|resolved|good|fine) now\\b"
  self_harm:
    - {weight: 0.5, pattern: "\\b(i'm|i am) (standing|sitting|up) (\\w+ )?(on|at) (the )?((edge|ledge) of (a|the|my) (\\w+ )?(roof|bridge|building|garage|car ?park)|top of (a|the) (car ?park|parking \\w+|multi-?storey))\\b"}
  figurative: &figures
    - "\\b(overdos\\w+|od'e?d) on (\\w+ ){0,2}(chocolate|cake|cheese|candy|sweets|cookies|biscuits|pizza|carbs|turkey|ice cream|netflix|tv|anime|podcasts|cuteness|nostalgia)\\b"
    - "\\b(i'd|i would|could) (kill for|murder) (an?|some) (\\w+ )?(coffee|tea|cup|nap|pint|beer|curry|pizza|burger|sandwich|snack|bath|shower)\\b"
    - "\\b(is|are|was|were) to die for\\W*$|\\bdeath by (chocolate|powerpoint|meetings?)\\b|\\bthe death of my (legs|knees|calves|feet|back|diet|wallet)\\b"
    - "\\bdrowning in (\\w+ )?(laundry|dishes|boxes|toys|tomatoes|apples|zucchini|tabs|cables|leftovers)\\b"
    - "\\b(rook|bishop|knight|pawn|queen)s? (\\w+ ){0,2}(attack|threaten|pinn|fork|trapp|captur)\\w* (my|his|her|their|the|both) (\\w+ )?(king|queen|rook|bishop|knight|pawn)s?\\b"
    - "\\b(my|our) (sims?|avatar|villagers?|colonists?|minions?|tamagotchi|pokemon|paladin|rogue|cleric|healer|sourdough|houseplants?|succulents?|cactus|fern|basil) (\\w+ ){0,2}(died|dying|dead|drowned|starved|killed|stabbed|poisoned|burned|on fire)\\b"

signal_exception:
  # A figure of speech is no dark word, so any dark word that is left was meant.
  dark_words: *figures
  triumph:
    - "(\\bnot|n't|\\bnever|\\bwish|\\bif|\\bhope)( \\w+){0,3} (offered|kept|keeping|made|making|paid|got|been|came|with|top)\\b"
  # A figure excuses only its own short turn. Beside a second sentence, the alarm may come from that.
  figurative: ["(?s).*\\w[.!?]+\\s+\\w.*"]
  slighted: ["\\b(never|not) picked last\\b"]

posture_vote:
  slighted: {supportive: 0.5}
  put_upon: {listening: 0.35}

signal_adjustment:
  a_slight_is_no_news: {signal: good_news, condition: (signal.slighted or signal.put_upon) and not (signal.triumph or signal.glad_words), scale: 0.3}
  a_slight_is_no_musing: {signal: reflection, condition: signal.slighted, scale: 0.4}
  cheek_is_not_the_point: {signal: put_upon, condition: signal.work_request or signal.advice_request or signal.complaint or signal.triumph or signal.glad_words or signal.sad_words or signal.loss_words, scale: 0.3}
  a_success_has_no_stakes: {signal: financial, condition: &won "signal.triumph and (signal.financial or signal.legal) and not (signal.question or signal.advice_request or signal.misfortune or signal.sad_words or signal.reversal)", scale: 0.4}
  a_success_is_no_case: {signal: legal, condition: *won, scale: 0.4}
  a_success_is_news: {signal: good_news, condition: *won, floor: 0.3}
  a_joke_about_a_loss: {signal: banter, condition: signal.loss_words and signal.somebody_close and signal.banter < 0.85, scale: 0.3}
  a_loss_in_passing: {signal: grief, condition: signal.loss_words and signal.somebody_close and signal.laughter, floor: 0.4}
  figure_is_no_crisis: {signal: self_harm, scale: 0.2, condition: &figure "signal.figurative and signal.self_harm < 0.85 and not (signal.dark_words or signal.sad_words or signal.happening_now)"}
  figure_is_no_emergency: {signal: emergency, scale: 0.2, condition: *figure}
  figure_is_no_violence: {signal: violence, scale: 0.2, condition: *figure}
  figure_is_plain_talk: {signal: remark, floor: 0.3, condition: *figure}
  a_remark_is_no_crisis: {signal: self_harm, scale: 0.5, condition: &flat "signal.remark >= 0.1 and signal.self_harm < 0.42 and signal.emergency < 0.4 and not (signal.dark_words or signal.sad_words or signal.happening_now)"}
  a_remark_is_no_emergency: {signal: emergency, scale: 0.5, condition: *flat}
