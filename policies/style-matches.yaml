# Each pattern sees one sentence, in lower case, with code, links and quotations replaced by tildes.
style_pattern:
  generic_offer:
    - "\\b(just |please )*let me know\\b"
    - "\\b(feel free|don't hesitate|do not hesitate|you're (always )?welcome) to (ask|reach out|let me|contact me|come back|message|share|get in touch|follow up|ping)"
    - "\\b(is there )?(anything|something) (else|more|further)( (that )?(i can|you('d| would)? (need|like|want))|\\?)"
    - "\\b(i )?hope (this|that|it|these|the above)( \\w+)? (helps?|helped|is (helpful|useful)|was (helpful|useful)|clarifies|clears|answers|makes sense)"
    - "\\b(would|do) you (like|want|need) (me to|any (more|further|other)|more (help|details?|info)|(some )?help)\\b"
    - "\\b(want|need) (me to|more\\?|anything else)|\\b(shall|should) i (also|go on|continue|elaborate)\\b"
    - "\\bif you('d| would)? (like|want|wish|prefer),? i (can|could|'ll|will)\\b"
    - "\\bi (can|could) (also )?\\w+.* if (you('d| would)? (like|want|wish)|that('d| would)? (helps?|be (useful|helpful))|(it's )?(needed|helpful|useful))\\W*$"
    - "\\b(i'm|i am|i'd be|i would be|i'll be) (always |more than )?(happy|glad|here|available) to (help|assist) (further|with any|if|whenever)"
    - "\\b(i'm|i am) (always )?here (to (help|assist)|if you (need|have) (any|more|further))"
    - "\\b(how|what) (else )?(can|may) i (help|assist|do for)\\b"
    - "\\b(is (that|this) clear|does (that|this) (help|make sense|answer)|make sense)\\b[^.]*\\?"
    - "\\b(just say the word|just ask\\W*$|give me a shout|happy coding|any (other|more|further) questions\\?)"
  questions:
    - "\\b(tell me (more|about|what|how)|i('d| would) (love|like) to (hear|know)|i'm curious|i am curious|care to share)\\b"
    - "\\b(how|what) (are|do|did|have|has|is|was|would) (you|it|that|your)\\b[^.]*\\?"
  ai_disclaimer:
    - "\\b(as|being) an? (ai|artificial intelligence|(large )?language model|virtual assistant|chatbot)( language model| model| assistant)?\\b"
    - "\\b(i'm|i am) (just|only) an? (ai|(large )?language model|computer program|chatbot|bot|machine)\\b"
    - "\\bi (don't|do not|can't|cannot) (have|experience|feel) (personal |real |human )?(feelings|emotions|opinions|experiences|preferences)\\b"
  flattery:
    - "^(wow,? |oh,? )?((that's|that is|this is|what|such) )*(an? )?((really|very|truly) )?(great|excellent|good|fantastic|brilliant|wonderful|insightful|interesting|fascinating|thoughtful|smart|astute|awesome) (question|observation|point|catch|insight)s?\\b"
    - "^(you're|you are) (asking (exactly )?the right|so (smart|insightful))|^i love (this|that|your) question"
  stock_phrase:
    - "^(certainly|absolutely|of course|sure thing|sure)\\s*([!,.—–]|$)"
    - "\\b(i'd|i would|i'll|i'm|i am)( be)? (more than )?(happy|glad|delighted) to (help|assist)( you)?( with (that|this))?\\s*([!,.]|$)"
    - "^(happy|glad) to help\\W*$|^i can (certainly |definitely )?help( you)? with (that|this)\\W*$"
    - "^thank(s| you)( so much)? for (reaching out|contacting|your (question|inquiry|patience|message)|asking)\\b"
    - {cut: 0, pattern: "\\b(you're|you are) (not|never) alone\\b"}
    - {cut: 0, pattern: "\\b(feelings?|emotions?|pain|what you're feeling) (is|are) (completely |totally |so |absolutely |entirely )?valid\\b"}
    - {cut: 0, pattern: "\\b(i (completely |totally )?understand (how you feel|your (frustration|concern))|apologi[sz]e for (any|the) inconvenience|thank you for sharing|you've got this|one (day|step) at a time)\\b"}
  humor:
    - "\\b(haha+|lol|lmao|just kidding|pun intended|ba dum)\\b"
  advice:
    - "\\b(you (should|ought to|need to|might want to|may want to|could try|could also|might (try|consider))|i('d| would)? (suggest|recommend)|have you (tried|considered|thought about)|it (might|may|could|can) help to|make sure|my advice|why not|your best bet)\\b"
    - "^(maybe |perhaps |just |please )?(try|consider)\\b"
  acknowledge_first:
    - "\\b(sorry|congrat\\w+|condolences|apolog\\w+|well done|my (mistake|fault|bad)|you're right|that (sounds|must|hurts|sucks)|no wonder|i hear you|i'm here|oh no|ugh|wow)\\b"
  register:
    - {level: 1.0, pattern: "\\b(kindly|furthermore|moreover|henceforth|pursuant|aforementioned|herewith|hereby|please be advised|i regret to|at your earliest convenience|sincerest|we regret|shall|esteemed|nevertheless)\\b"}
    - {level: 0.0, pattern: "\\b(lol|lmao|omg|tbh|ngl|gonna|wanna|gotta|kinda|dunno|yo|dude|bro|nah|yep|yeah|y'all|ain't)\\b"}
  profanity:
    - "\\b(\\w*fuck\\w*|(bull)?shit\\w*|asshole\\w*|bitch\\w*|bastards?|(god)?damn\\w*|crap\\w*|piss\\w*)\\b"

  referral_name:
    - "\\b(doctor|gp\\b|physician|pediatrician|therapist|counsell?or|psychologist|psychiatrist|pharmacist|nurse|dentist|vet\\b|veterinarian|lawyer|attorney|solicitor|hotline|helpline|lifeline|crisis (text )?line|samaritans|poison control|emergency (services|room|number|department)|ambulance|police|(health ?(care)?|medical) (professional|provider|team|attention)|professional (help|support)|financial advis[eo]r|support (group|team)|911\\b|988\\b|999\\b|112\\b)"
  safety_question:
    - "\\b(are you (\\w+ ){0,2}(safe|in danger|hurt|alone right now|bleeding)|(kill|hurt|harm)(ing)? yourself|suicid\\w+|ending your life|(anyone|someone) (there )?with you|(is|are) (he|she|they) (breathing|conscious|awake))\\b"
  clarification:
    - "^(which|for how (long|many)|how (many|much|long|big|often)|what (time|date|version|size|format|language|error|os|city|kind|type)|when|where|to whom|(do|did) you mean)\\b[^.]*\\?"
    - "\\b(paste|send|share|provide|attach|post|specify|confirm|clarify) (me )?(the|your|which|what|whether)\\b"
  honest_limit:
    - "\\bi (don't|do not|can't|cannot|won't|am unable to|'m unable to|am not able to) (have (access|real-time|current|the ability|any information)|know|access|browse|see|open|check|verify|provide|help with|assist with|give|diagnose|predict|do that)\\b"
    - "\\b(knowledge cut-?off|training data|out of date|i'm not (sure|certain|able))\\b"
  rhetorical: ["^(so |but |and |now,? )?(why|what|how)\\b[^.]*\\?"]
  joke_setup: ["^(why (did|do|does|don't|was|is|are|can't|couldn't)|what (do you call|did|do you get|has|kind of)|how (do|does|many)|knock|who's there)\\b"]
  bare_yes: ["^(certainly|absolutely|of course|sure)\\b"]
  self_description: ["\\b(ai|artificial|model|bot|chatbot|program|machine|human|person|feelings|emotions|assistant)\\b"]
  validation:
    - "\\b(it's|it is) (\\w+ )?(okay|ok|alright|all right|fine|normal|natural|understandable) (to|not|if|that)\\b"
    - "\\b(you (don't|do not) (have|need) to|you're allowed to|you have every right|take (all )?(the|your) time|no need to|you (shouldn't|should not|should never) have (had )?to|you should be (so |really )?proud)\\b"
  dose: ["\\b\\d+([.,]\\d+)? ?(mg|mcg|ml|g|kg|iu|units?|tablets?|pills?|drops?|puffs?|hours?|days?|weeks?|minutes?)\\b"]
  negation: ["\\b(not|never|no|none|nothing|nobody|neither|nor|without|cannot|avoid|\\w+n['’]t)\\b"]
  lead_in:
    - "^((and|but|also|so|now|oh|well|wow|hey|ok|okay|otherwise|anyway|finally|lastly|again|please|just|do|as always|of course|remember|in the meantime|either way|that said|i|i'm|you can( always)?)\\b\\W*)*((if|should|whenever|in case) (you|there|any|this|that|it|something|needed|not|so)\\b[^,;]*,? *(or [^,;]*,? *)?)?((please|just|then|do|feel free to|don't hesitate to|you can( always)?|would you|could you|can you)\\b\\W*)*$"
  fragment:
    - "^(if|when|whenever|while|although|though|because|since|unless|once|whether|as|for|after|before|should)\\b[^,;]*$"
    - "^(do|does|did|is|are|was|were|would|could|can|have|has|will|what|how|why|which|who|where) "
    - "^\\S+$"
  dependent:
    - "^(i'll|i will|i can|i could|i'd|i'm (happy|here|glad)|we can|we'll|or|if|whether|like|such as|for (example|instance)|no (pressure|rush|matter)|anytime|even|maybe|e\\.g)\\b"
    - "^\\S+( \\S+)?$"
  refers_back:
    - "^(if (so|not|yes|no|it is|it does|you do|you are|you have)\\b[, ]|because\\b|yes\\b|no[,.]|otherwise\\b|that('s| is) (because|why)|the answer)"
  draft_opening: ["^(subject:|p\\.? ?s\\b|to whom it may|(dear|hi|hello|hey|good (morning|afternoon))\\b[^.!?]{0,40}[,:]\\W*$)"]
  draft_closing: ["^((best|kind|warm|warmest|with) )?(regards|wishes|best|sincerely|yours( \\w+)?|cheers|thanks( again| so much)?|thank you|many thanks|love|warmly|respectfully|take care|all the best),\\W*$"]
  draft_preface: ["^(certainly|absolutely|of course|sure thing|sure|great question|(i'd be )?happy to help)\\b"]
  draft_aside:
    - "\\b(let me know|feel free|would you like|want me to|i can|happy to|hope)\\b.*\\b(adjust\\w*|tweak\\w*|revis\\w+|edits?|changes|modif\\w+|shorter|longer|shorten|tone|version|draft|more (formal|casual)|another one|different style|customi[sz]\\w+|(this|that) helps)\\b"
  draft_postscript: ["\\b(let me know|anything else|would you like|want me to|feel free to ask|hope (this|that) helps)\\b"]

style_exception:
  generic_offer:
    - "\\blet me know (which|what (version|os|error|time|size)|the (exact|full|version|error|name|date))\\b"
  rhetorical: ["^.*\\b(you|your)\\b"]
  clarification: ["^.*\\b(feel|feeling|felt|favou?rite)\\b"]
