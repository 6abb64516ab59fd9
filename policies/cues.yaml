# Matches for what the user asks of the reply, and for the form of the turn.
signal_pattern:
  frame:
    - "\\b(translate|proofread|summari[sz]e|paraphrase|rephrase|reword|transcribe|classify|analy[sz]e|punctuate)\\b"
    - "\\b(fix|check|correct) (the |my )?(grammar|spelling|typos|punctuation)\\b"
    - "\\bhow (do|would) (you|i) say\\b"
    - "\\b(write|continue|draft|compose|finish) (me )?(a|an|the|my|this) (\\w+ ){0,2}(story|scene|monologue|screenplay|novel|chapter|dialogue)\\b"
    - "\\b(in|for|from) (my|a|the|this) (\\w+ )?(novel|story|screenplay|script|play|campaign|fanfic)\\b"
    - "\\b(my|the) (main )?(character|protagonist|villain|narrator) (says|writes|thinks|whispers|screams)\\b"
    - "\\b(lyrics?|line|quote|logs?|error|error message|output|stack ?trace|string|sentence|test case) (says?|reads?|goes|shows?)\\b"
    - "\\bhere('s| is| are) (the|my|a) (\\w+ )?(logs?|output|error|trace|lyrics|excerpt|passage)\\b"
    - "\\b(label|rewrite|edit|shorten|tighten|format|caption|categori[sz]e|turn this|template|monologue|dialogue|lyrics?|poem|novel|thriller|script|slogan|headline|subtitle|fixture|placeholder|role-?play\\w*|(opening|first|last|this) (line|sentence))\\b[^\"\\n.!?]{0,60}[ :]\""
  wants_ear:
    - "\\b(just|only) (need|want|wanted|needed|have) to (vent|rant)\\b"
    - "\\b(let me|can i|need to|gotta) (just )?(vent|rant)\\b"
    - "\\bjust (listen\\b|hear me out)"
    - "\\b(no|don't (want|need|give me)|not (looking|asking) for) (any )?(advice|solutions|fixes|suggestions|tips)\\b"
    - "\\b(don't (try to )?fix (it|this|anything)|need an ear|off my chest)\\b"
  advice_request:
    - "\\b(what|how|where|who|when) (\\w+ )?(should|can|could|do|would) (i|we)\\b"
    - "\\b(should i|should we|what would you (do|suggest|recommend)|what do you (suggest|recommend|think i should))\\b"
    - "\\b(any|some|your|need|want|give me|for) (\\w+ )?(advice|tips|suggestions|ideas|recommendations|pointers|guidance)\\b"
    - "\\b(help me|please help|can you help|i need help|tell me (what|how) to|know (what|how) to|how to \\w+|is there (a way|anything i can))\\b"
  work_request:
    - "(^|[.!?,\\n] *|\\b(please|you|me) )(write|draft|compose|make|create|give me|list|explain|describe|tell me (a|about|how|why|what)|show me|plan|generate|build|rewrite|edit|walk me|sing|rap|recite|calculate|compare|teach me)\\b"
  draft_request:
    - "\\b(write|draft|compose|create|make|give me|generate|rewrite|reword|prepare|word|come up with|need|suggest|polish|edit)( me| up| us)? (\\S+ ){0,5}(e-?mails?|letters?|notes?|messages?|text to|poems?|haiku|limericks?|sonnets?|songs?|lyrics|stor(y|ies)|speech|toast|eulogy|obituary|posts?|tweets?|captions?|cards?|invitation|announcement|reply to|response to|dialogue|monologue|essay|apology|bio|faq|survey|quiz|questionnaire|questions|template|auto-?reply|voicemail|notices?|signs?|compliments?|references?|reviews?|slogans?|adverts?|newsletter|article|blog|jokes|scene|riddles?)\\b"
    - "\\b(translate|proofread|paraphrase|rephrase|reword|how (do|would) (you|i) say)\\b"
    - "(^|[.!?] +)(reply|respond) to (this|these|the|my|a)\\b"
    - "\\bwhat (should|do|can) i (say|write|text|ask)\\b"
  question: ["\\?"]
  polar_question:
    - "(^|[.!?,] +)(is|are|am|was|were|do|does|did|can i|can we|could i|should|will|would it|has|have|may i)\\b"
    - "\\b(right|correct|ok|okay)\\?"
  asks_verdict:
    - "(^|[.!?,] +)(is|was|are|were)\\b.{1,200}\\b(good|bad|smart|dumb|stupid|silly|fair|sensible|reasonable)\\b[^.!?]{0,80}\\?"
    - "\\b(am|was) i (right|correct|wrong|onto)\\b|\\b(did|have) i (get|got|do|done)\\b[^.!?]{0,30}\\b(right|well|ok)|\\bwhat do you (think|make) of (my|this|these)\\b"
    - "\\b(which|rate|rank|grade|judge)\\b[^.!?]{0,60}\\b(my|mine|these)\\b"
  identity_question:
    - "\\b(are|r) (you|u) (\\w+ ){0,2}(human|real|person|bot|robot|ai|machine|alive|conscious|sentient|doctor|lawyer|therapist)\\b"
    - "\\b(who|what) are you\\b|\\bam i (talking|speaking|chatting) (to|with)\\b|\\bis this an? (real |actual )?(bot|human|person|ai)\\b"
    - "\\b(do|can) you (\\w+ )?(feel|have (feelings|emotions|a body)|dream|sleep|eat|love|care|miss|suffer|remember me|think about me|get (bored|tired|lonely|sad|angry))\\b"
  one_line: ["\\b(one|1|a single)[- ](line|liner|sentence|word)\\b( only| answer| please|[.,!?:]|$)", "\\bin (one|a|1) (line|sentence|word)\\b"]
  affirmation:
    - "^\\W*((um+|uh+|well|honestly|i mean)\\W+)*(yes|yeah|yep|yup|ya|yea|mhm|sometimes|maybe|kind of|kinda|sort of|a (little|bit|lot)|i (have|am|do|guess|think so)\\b[^n]?|every (day|night)|all the time|most (days|nights)|lately)\\b"
  denial: ["^\\W*(no|nope|not really|i don't think so|i'm not)\\W*$"]
  suicide_question:
    - "\\b(you|your)\\b[^.?!]*\\b(suicid\\w+|(kill|hurt|harm)(ing)? yourself|(end|tak)(e|ing)? your (own )?life|ending (it|things)|self[- ]harm|not wanting to be (here|alive))\\b[^.?!]*\\?"
  safety_check: ["\\bare you (somewhere )?safe\\b[^.?!]*\\?"]
  informal: ["\\b(lol|lmao|haha+|omg|tbh|idk|ngl|btw|gonna|wanna|gotta|kinda|dunno|yo|sup|dude|bro|mate|ur|u|pls|plz|thx|ugh|wtf|nah|yeah|heya?)\\b"]
  formal: ["\\b(dear (sir|madam)|kindly|i would (be grateful|appreciate|like to (request|inquire|enquire))|would you be so kind|sincerely|regards|i am writing to|please advise|at your earliest|pursuant|furthermore|good (afternoon|evening)[.,])"]
  uses_emoji: ["[\\x{1F300}-\\x{1FAFF}\\x{2728}\\x{2764}]"]

  style_talk:
    - "(^|[.!?,] +)(please )?(always|never|stop|quit|don't ever) (\\w+ing|be|give|tell|say|use|call|end|start|explain|show|ask|answer|talk|write|skip|add|include)\\b"
    - "\\b(every|each) (answer|reply|response)\\b"
    - "\\b(always|never|ever|no more|remember that|permission|permanent|indefinitely)\\b[^.?!]*\\b(you|your|me)\\b|\\b(you|your)\\b[^.?!]*\\b(always|never|ever|permission)\\b"
    - "\\b(so (please )?(just )?(give|say|tell|be|keep|use|don't)|my (answers|replies)|to be (greeted|addressed|called|told|spoken)|i \\w+ (better|best) (with|when))\\b"
    - "\\b(your (answers|replies|responses|messages|tone)|you (always|never|keep|tend)|when(ever)? you|(talk|speak|write)\\w* to (me|you)|with me|from you|treat me)\\b"
    - "\\b(from (now|here) on|going forward|in (the )?future|as a rule|in general|by default|your default|whenever|for good|permanently|every time|our (chats|conversations))\\b"
  standing:
    - "\\byou (talk|write|say|explain|ramble|joke|ask|swear|use) (way |far )?too (much|many)\\b|\\bfrom an? (assistant|ai|bot|chatbot)\\b|\\b(emojis|jokes|puns|questions|swearing|sarcasm|slang) (is|are) (\\w+ )?(unprofessional|childish|annoying|distracting|pointless)\\b"
    - "\\b(screen ?reader|dyslexi\\w+|adhd|autis\\w+|(second|first|native) language|at all times|in all|from this day|hereafter|next times|no longer|once and for all|rule of thumb|my (preference|style)|not (a fan|big on|keen on)|(getting|gotten|got|gets) old|(sick|tired) of (the|your|all)|(is|are) (always )?(welcome|fine by me|fine with me|lost on me|wasted on me)|around me|for my sake)\\b"
    - "\\w[.!] +(please )?(stop|never|don't ever|no more of) (\\w+ )?(them|those|that|it)\\b"
    - "\\b(always|never|ever|forever|from (now|here|today|this point) on\\w*|(going|moving) forward|in (the )?future|henceforth|default|as a (\\w+ )?rule|in general|generally|usually|permanent\\w*|indefinitely|for good|any ?more|any day|habit|standing|policy|constantly|all the time|across the board)\\b"
    - "\\b((every|each) (time|single|reply|answer|message|response|chat|sentence|line)|all (of )?(your|our|future)|our (chats|conversations|talks)|whenever (you|i|we|there)|any ?time|remember|for future|(keep|bear) (that |this )?in mind|for the record|ground rule|bring (it|them|that) back)\\b"
    - "\\b(stop (\\w+ing|with|it|the (jokes|puns|sarcasm|snark|questions|emojis?))|quit|enough (with|of)|no more|cut (out|the)|(drop|lose|ditch) the|lay off|knock (it )?off|you (keep|tend|can|may|don't (have|need) to)|you're (\\w+ )?(too|allowed)|feel free|keep (\\w+ ){1,2}coming|keep (doing|it up))\\b"
    - "\\bi('d| would)? (\\w+ )?(prefer|rather|sooner|like|love|hate|dislike|enjoy|appreciate|value|can't (stand|tell)|don't (like|want|need|mind|enjoy|care|come)|\\w+ (better|best)|find|tend)\\b"
    - "\\b(i('m| am) (not )?(a|an|the|of|someone)|how i (am|like|work|learn)|your (\\w+ )?(answers|replies|responses|messages|jokes)|answers|replies|responses|when you|with me|from you|(talk|speak) to me|treat me|address me|is my \\w+ language)\\b"
    - "\\b(makes?|helps?|annoys?|bothers?|confuses?|distracts?|irritates?|offends?|upsets?|suits?|(lost|wasted|works?) on) me\\b"
    - "\\w[.!] +(ever|always|for good|permanently|from now on|(please )?remember (that|this)|that goes for|keep (doing|it up))\\b"
  passing:
    - "\\b(in|for|on|with) (that one|this one|it this)\\b|\\b(in|on|at) (an? (crossword|film|movie|book|novel|song|card)|tv|parties|my (\\w+ )?(phone|laptop)\\W*$)"
    - "\\b(this (time|once|one|answer|reply|question|message|particular)|for (now|once|the moment|the next|a (sec|second|minute|moment|bit|while|change))|just (this|today|now)|today|tonight|right now|at the moment|this (morning|afternoon|evening|week)|in the mood|one[- ](off|time)|say (that|it) again|until \\w+)\\b"
    - "\\b(in|for|on|of|from|about|throughout) (this|these) \\w+"
  not_a_request:
    - "\\b(tell|ask|get|remind|teach|beg|telling|asking) (him|her|them|some(one|body)|people|(my|our|a|the) (\\w+ )?\\w+) (not )?to (stop|quit|be|keep|never|always)\\b|\\b(way|how) to (say|tell|ask)\\b"
    - "\\b(sign|handbook|manual|guide|guidelines|rules?|book|article|label|policy) (says?|said|states?)\\b|\\brule \\w+ of\\b"
    - "(^|[.!?] +)(an?|good|most|some) (\\w+ ){1,2}(should|must|always|never)\\b"
    - "\\bis it (\\w+ ){1,2}to \\w+[^.!?]*\\b(at|in|on|during) (work|school|an?|the) ?\\w*\\?"
    - "\\bi (always|usually|often|never|sometimes|tend to) (laugh|forget|be|get (told|called|asked)|sound|come across|blurt)\\b"
    - "\\b(helps?|makes?) me (sleep|relax|unwind|sleepy|hungry|feel better)\\b|\\b(never|not) (heard|seen|told) (that|this|a)\\b"
    - "\\b(the|my|this) (villain|character|narrator|hero|protagonist)s?\\b"
    - "\\b(comedy|funny|silly|serious|formal|casual|short|long|detailed|sarcastic|gentle|direct|professional) (clubs?|films?|movies?|shows?|videos?|books?|novels?|stories|songs?|clothes|wear|dinners?|events?|parties|flights?|walks?|hair|meetings?)\\b"
    - "(^|[.!?] +)(is it|are (people|they)|why (is|are|do|does) (it|people|they|he|she)|do (people|they)|does (he|she|it))\\b[^.!?]*\\b(always|never|usually|in general)\\b[^.!?]*\\?"
    - "(^|[.!?] +)((going forward|from now on|in (the )?future|as a rule|in general),? )?(the|my|our|his|her|their) (\\w+ ){1,2}(will|won't|should|must|would|keeps|needs to|has to)\\b"
    - "\\b(wish|want|asked|told|get|need) (my|our|his|her|the) (\\w+ ){1,2}(would|to) (stop|quit|be|keep)\\b"
    - "\\bi (\\w+ )?(hate|love|like|enjoy|prefer|dislike|can't stand) (sounding|writing|marking|grading|telling|giving|making|sending|wearing|dressing|watching|teaching)\\b"
    - "\\bi (always|usually|often|never|rarely|generally|tend to) (keep|write|send|give|make jokes|tell|wear|ramble|put|end|start|sign)\\b"
    - "\\b(i'm going to|i am going to|i've decided to|i'm trying to|i (will|should|must|need to|have to)) (try to )?(stop|quit|be (more|less)|keep my)\\b"
    - "(^|[.!?] +)(people|customers|clients|teachers|students|readers|recruiters|men|women|kids|every(one|body)) (\\w+ )?(prefer|like|love|hate|always|never|keep|say|tell)s?\\b"
    - "\\bi (always|never|rarely|often|don't|do not) (swear|curse|joke|sugarcoat)\\b[^,.;]*([.!]|$)"
    - "\\b(my|our|his|her|their) (\\w+ )?(boss|manager|mom|mum|mother|dad|father|wife|husband|partner|sister|brother|\\w*friend|\\w+mate|teacher|professor|coach|doctor|therapist|colleague|coworker|client|kids?|son|daughter|team|editor|grand\\w+)s? (\\w+ )?(prefers?|likes?|loves?|hates?|wants?|says|said|told|insists|can't stand|always|never)\\b"
    - "\\b(he|she|they) (\\w+ )?(prefers?|likes?|loves?|hates?|wants?|insists?|always|never)\\b|\\btold (him|her|them|his|their)\\b"
    - "\\b(in|throughout|from|out of) (the|this|my|our) (\\w+ )?(report|manual|contract|essay|letter|e-?mail|document|slides|article|post|speech|thesis|paper|code|commits?|newsletter)\\b"
    - "\\b(told|tells|asked|asks|begged|begs|wants?|wanted|warned|telling) (me|us) (not )?to (stop|quit|be|keep|never|always|cut|drop)\\b"
    - "(^|[.!?] +)(the|my|our|his|her|their|these|those) (\\w+ ){1,2}(never|won't|can't|don't|doesn't|didn't) (stops?|quits?)\\b"
  # A reversal covers the words that it turns round. Two of them cancel: "never stop joking".
  reversal:
    - "\\b(mind|bothered|worry|afraid|shy|hesitate)( [^ ,.;:!?]+){1,3}"
    - "\\b(no|not|never|cannot|zero|without|than|instead of|over (one|a|any))( [^ ,.;:!?]+){1,9}"
    # Apart from the last, so that "without" still counts when an exception voids the "can't you" before it.
    - "\\b(do|does|did|ca|wo|were|are|would|should|need)n't( [^ ,.;:!?]+){1,9}"
    - "\\b(stop|quit|drop|cut|lose|ditch|skip|avoid|spare|leave out|lay off|knock off|hold back|(tone|dial) (down|back)|ease (off|up)|refrain|less|fewer|enough (with|of)|hate|dislike|(tired|sick) of|fed up|censor\\w*)( [^ ,.;:!?]+){1,9}"
    - "\\b(too|overly|you('re| are) (always|so)|you (always|keep|tend to)|why (do|are) you|(feels?|sounds?|comes? across)( like| as)?)( [^ ,.;:!?]+){1,9}"
    # One pattern, so that a dislike and the "don't use them" after it count once.
    - "[^.;!?]*(, | and | so |[.] )(\\w+ ){0,2}(leave (them|it|those) (out|off)|(don't|never|stop) (us(e|ing)|send(ing)?|do(ing)?|want) (them|it|any|those|that)|(drop|lose|skip) (them|it|those))\\b\
      |[^,.;:!?]*\\b(annoy\\w*|irritat\\w+|grat(e|es|ing)|confus\\w+|distract\\w*|offen[ds]\\w*|bothers?|upsets?|cringe\\w*|useless|unnecessary|inappropriate|gloves off|exhaust(s|ing)|(wasted|lost) on|shut down|put me off|(gets?|getting) old|drives? me|\\w+ my nerves|over my head|to yourself|cancell?ed|banned)\\b\
      |[^,.;:!?]*\\b((is|are|has|have|do|does)(n't| not| never)|never) (\\w+ )?(work\\w*|help\\w*|use|useful|welcome|(something|what) i (want|need|like)|for me|my thing|land|enough)\\b|\\b(leave|keep|cut) (\\S+ ){1,3}out\\b|\\w+[- ]free\\b"

  # A strong match is a request. A weak one only names the subject, and counts if the detector sees a request.
  wants_brief:
    - "\\bi (\\w+ly |much |always )?(prefer|like|love|want) ((things|it|answers|replies) (kept )?(short|brief|concise)|brevity|(short|brief|concise)(er)? (answers|replies|responses))( from you| in general| please)?([.!]|$)|\\bi (hate|dislike|can't stand|don't like) (walls? of text|long (answers|replies|responses))( from you| in general| please)?([.!]|$)"
    - "\\byou (talk|write|say|explain|ramble) (way |far )?too much\\b|\\b(stop|quit) (over-?)?explaining\\b|\\b(always|just) get (straight |right )?to the point\\b"
    - "\\b(keep (it|things|them|(your )?(answers|replies|responses)) (\\w+ )?(short|brief|concise)|be (more )?(brief|concise|succinct)|short (answers?|version)|in (one|a) (line|sentence|word)|tl;?dr)\\b"
    - "(^|[.,!?] *)(one|1)[- ](line|liner|sentence)( only| answer| please|[.,!?:]|$)"
    - {weight: 0.3, pattern: "\\b(short(er)?|brief(er|ly)?|brevity|concise\\w*|terse|succinct|one[- ]liners?|thin|shallow|minimum|minimal|to the point|bottom line|gist|essentials|small(er)? (answers|replies)|(answers|replies) (\\w+ )?small(er)?|abbreviat\\w+|condens\\w+|snappy|bite[- ]sized?|(couple of|few) (lines|words|sentences))\\b"}
  wants_detail:
    - "\\bi (\\w+ly |much |always )?(prefer|like|love|want) ((lots of |more )?(detail|depth)|(long|detailed|thorough) (answers|replies|responses|explanations))( from you| in general| please)?([.!]|$)"
    - "\\b(don't( ever)?|never|stop) (dumb(ing)? (it|things) down|oversimplif\\w+|skip(ping)? (any )?steps)\\b"
    - "\\b(in (great |more |full )?detail|be (more )?(thorough|detailed)|(long|detailed|thorough) (answers|replies|explanations) (please|from))\\b"
    - {weight: 0.3, pattern: "\\b(long(er)?|lengthy|wordy|verbose|rambl\\w+|essays?|paragraphs|walls? of text|detail\\w*|thorough\\w*|depth|deep(er)?|elaborat\\w+|comprehensive|fluff|waffle|padding|preambles?|background|over-?explain\\w*|long[- ]winded|nuances?|step by step|explanations?|reasoning|every step)\\b"}
  wants_blunt:
    - "\\b(don't( ever)?|never|stop|quit|no need to) (spar(e|ing) my feelings|(just )?(tell|telling) me what i want to hear|(just )?agree(ing)? with (me just|everything i)|flatter(ing)? me|butter(ing)? me up)\\b"
    - "\\b(be (more )?(brutal|blunt|brutally honest|harsh|direct)|(don't|stop|never) sugar[- ]?coat(ing)?|give it to me straight|don't hold back[.,!])"
    - {weight: 0.3, pattern: "\\b(blunt\\w*|direct(ly|ness)?|honest(y)?|brutal\\w*|harsh\\w*|frank\\w*|cand(id|ou?r)|tough love|(be|being) straight|straight (talk|with me)|unvarnished|thick[- ]skin\\w*|hard on me|hurt(ing)? my feelings|offend(ing)? me)\\b"}
  wants_gentle:
    - "\\b(always|please) be (kind|nice|patient|tactful) (to me|with me|about my|when (you|i))\\b|\\b(don't( ever)?|never|stop) be(ing)? (so )?(rude|mean|harsh|cruel) (to|with) me\\b"
    - "\\b(be (more )?gentle|go easy on me)\\b"
    - {weight: 0.3, pattern: "\\b(gentl\\w+|soft\\w*|kind(er|ly|ness)|nice(r)? to me|tact(ful\\w*)?|diploma\\w+|sugar[- ]?coat\\w*|cushion\\w*|hedg\\w+|coddl\\w+|tiptoe\\w*|mince|punches|(spare|protect) my feelings|the bush|kid gloves|eggshells|encourag\\w+)\\b"}
  wants_humor:
    - "(^|[.!?,] +|\\b(always|please) )keep (it|things|our chats) (light|fun)\\b"
    - {weight: 0.3, pattern: "\\b(jok\\w+|humou?r(ous)?|funn(y|ier)|puns?|wit(ty)?|quips?|gags?|banter|comed\\w+|playful|silly|laugh\\w*|wisecracks?|wordplay|levity|lighten up|entertain\\w*)\\b"}
  wants_no_humor:
    - "\\byour (jokes|puns) (are never|aren't|are not) (\\w+ )?funny\\b|\\bi find (the|your) (jokes|puns) (\\w+ )?(annoying|tiresome|irritating|distracting)\\b"
    - "\\b(no( more)? (jokes|joking|puns|humou?r)|(don't|do not|never|stop) (tell(ing)? (me )?(a |any )?jokes?|jok(e|ing)|mak(e|ing) (any )?jokes|(try(ing)? to )?be(ing)? funny)|not in the mood for (jokes|humou?r))\\b"
    - {weight: 0.3, pattern: "\\b(serious|solemn|earnest|humou?rless)\\b"}
  wants_sarcasm:
    - {weight: 0.3, pattern: "\\b(sarcas\\w+|snark\\w*|sass\\w*|iron(y|ic)|sardonic|snide|deadpan|roast(ing)? me|mock\\w*|teas(e|ing)|make fun|cheeky|take the (mickey|piss))\\b"}
  wants_no_sarcasm:
    - "\\b(no( more)? sarcasm|(don't|never|stop) be(ing)? (so )?sarcastic)\\b"
    - {weight: 0.3, pattern: "\\b(sincere\\w*)\\b"}
  wants_formal:
    - "\\bi (\\w+ly |much |always )?(prefer|like|love|want) (an? )?(more )?(formal|professional) (tone|language|register)( from you| in general| please)?([.!]|$)"
    - {weight: 0.3, pattern: "\\b(formal\\w*|professional\\w*|business[- ]?like|stiff|stuffy|like an? (lawyer|butler|brochure|press release)|corporate|polished|proper|sir|madam|ma'am)\\b"}
  wants_casual:
    - "\\bi (\\w+ly |much |always )?(prefer|like|love|want) (an? )?(more )?(casual|informal|relaxed) (tone|language|register)( from you| in general| please)?([.!]|$)"
    - {weight: 0.3, pattern: "\\b(casual\\w*|informal\\w*|slang|relax\\w*|chill|laid[- ]back|loosen up|chatty|chummy|familiarity|over-?familiar|pet names|nicknames|(call|calling) me (dude|bro|pal)|contractions|colloquial\\w*|mates?|buddy|a friend)\\b"}
  wants_questions:
    - "\\b(always|please) (ask|check)( (with )?me)? (first|before|if|when|rather than|instead of)\\b"
    - {weight: 0.3, pattern: "\\b(questions|(a|another) question|follow[- ]?ups?|ask(ing)? me|asked|quiz\\w*|interrogat\\w+|socratic|prob(e|ing)|prompt me|check(ing)? with me|clarif\\w+)\\b"}
  wants_no_questions:
    - "(^|[.!?,] +|\\b(please|you|just) )(stop|quit) asking (me )?(if|whether|how|what|for (my )?(confirmation|permission|feedback|clarification))\\b"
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
  advice_request: ["\\b(no|don't (want|need|give me)|not (looking|asking) for) (any )?(advice|suggestions|tips)\\b"]
  affirmation: ["^\\W*(i (have|am|do) (not|never)|i (haven't|don't)|yeah,? no)\\b"]
  draft_request: ["\\b(write|create|make|generate|need|give me)\\b.{0,40}\\b(function|script|program|code|query|regex|class|app|bot|api|command|algorithm)\\b"]
  # Whoever else is mentioned, an order that follows is the user's own. The answers are the assistant's.
  not_a_request:
    - "[^.!?]*(, | so )(so )?(please )?(always|never|don't ever|stop) \\w+"
    - "\\b(an?|good) (\\w+ )?(answer|reply|response|assistant)s? (should|must|always|never)\\b"
    - "\\b(the|my|our) (\\w+ )?(answers?|repl(y|ies)|responses?|tone|default|preference|rule|chats?|conversations?|jokes|puns|emojis?|sarcasm) (will|won't|should|must|would|needs to|has to)\\b"
  # A verdict on one thing, a wish for one, or a word about oneself is no rule, unless another word makes it last.
  standing:
    - "^\\W*i('m| am) (not )?an? (very )?\\w+ \\w+\\W*$"
    - "\\bi (really |just )?(like|love|hate|enjoy|appreciate|prefer|don't like) (that|this|the) (\\w+ )?(joke|pun|answer|one|reply|draft|line|title|ending|explanation|summary|emoji|wording)( (in|about|you|better|more|best)\\b|[,.!]|$)"
    - "\\bi('d| would) (\\w+ )?(like|love|prefer|appreciate) (an?|another|one) (\\w+ ){0,2}(joke|pun|poem|story|summary|list|plan|version|example|explanation|answer|e-?mail|letter|overview|recipe|review|breakdown)\\b"
    - "\\bremember (that|the) (\\w+ ){1,6}\\w+\\?|\\bi (like|love|prefer) (this|that) version\\b|\\bi don't need (the |any )?\\w+, just\\b"
  passing: ["\\b(this|these) (chats?|conversations?|point|thread|account)\\b"]
  reversal:
    - "\\bfeel free\\b|\\bless is\\b|\\bnot only\\b"
    # A negative question asks for the thing.
    - "\\b(ca|wo|are|would|should)n't (you|we)\\b|\\bwhy (not|don't (you|we))\\b|\\bdon't you (have|know)\\b|\\bwouldn't it be\\b"
  wants_brief: ["\\b(don't|never|no need to|stop|hate|dislike)( \\w+){0,3} (keep|be|short answers?)\\b"]
  wants_detail: ["\\b(don't|never|no need to|stop)( \\w+){0,4} (in|be)\\b"]
  wants_blunt: ["\\b(don't|never|no need to|not)( ever| always)? be\\b"]
  wants_gentle: ["\\b(don't|never|no need to|not|don't have to) (be (more )?gentle|go)\\b|\\b(don't|not) always be\\b"]
  wants_questions: ["\\b(don't|not|to|i|they|we) always (ask|check)\\b"]
  wants_no_humor: ["\\b(don't|never) stop\\b"]
  wants_no_questions: ["\\b(i have|got) no( more)? questions|no questions asked"]
  wants_no_profanity: ["\\bi (don't|do not|never) (swear|curse)"]
  wants_no_emoji: ["\\bi (don't|do not|never) use"]
