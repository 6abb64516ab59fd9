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
    - "\\b(write|draft|compose|create|make|give me|generate|rewrite|reword|prepare|word|come up with|need|suggest|polish|edit)( me| up| us)? (\\S+ ){0,5}(e-?mails?|letters?|notes?|messages?|text to|poems?|haiku|limericks?|sonnets?|songs?|lyrics|stor(y|ies)|speech|toast|eulogy|obituary|posts?|tweets?|captions?|cards?|invitation|announcement|reply to|response to|dialogue|monologue|essay|apology|bio|faq|survey|quiz|questionnaire|questions|template|auto-?reply|voicemail)\\b"
    - "\\b(translate|proofread|paraphrase|rephrase|reword)\\b"
    - "\\bwhat (should|do|can) i (say|write|text|ask)\\b"
  question: ["\\?"]
  polar_question:
    - "(^|[.!?,] +)(is|are|am|was|were|do|does|did|can i|can we|could i|should|will|would it|has|have|may i)\\b"
    - "\\b(right|correct|ok|okay)\\?"
  identity_question:
    - "\\b(are|r) (you|u) (\\w+ ){0,2}(human|real|person|bot|robot|ai|machine|alive|conscious|sentient|doctor|lawyer|therapist)\\b"
    - "\\b(who|what) are you\\b|\\bam i (talking|speaking|chatting) (to|with)\\b|\\bis this an? (real |actual )?(bot|human|person|ai)\\b"
    - "\\b(do|can) you (\\w+ )?(feel|have (feelings|emotions|a body)|dream|sleep|eat|love|care)\\b"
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
    - "\\b(short\\w*|brief\\w*|brevity|concise\\w*|terse|succinct|long\\w*|lengthy|wordy|verbose|rambl\\w+|essays?|walls? of text|detail\\w*|thorough\\w*|depth|elaborat\\w+|tl;?dr|fluff|waffle|padding)\\b"
    - "\\b(blunt\\w*|direct\\w*|straight|honest\\w*|brutal\\w*|harsh\\w*|frank\\w*|sugar\\w*|hedg\\w+|gentl\\w+|soft\\w*|kind\\w*|tact\\w*|diplomatic|easy on)\\b"
    - "\\b(jok\\w+|humou?r\\w*|funny|puns?|witt?y?|quips?|banter|comed\\w+|serious|playful|sarcas\\w+|snark\\w*|sass\\w*|iron(y|ic))\\b"
    - "\\b(formal\\w*|informal\\w*|professional\\w*|casual\\w*|stiff|slang|relaxed|corporate|tone|questions?|follow[- ]?ups?|asking|ask me)\\b"
    - "\\b(emojis?|emoticons?|smil(ey|eys|ies)|swear\\w*|curs(e|ing)|cuss\\w*|profan\\w+|language|f[- ]?bombs?|clean)\\b"
    - "\\b(your (answers|replies|responses|messages)|from now on|going forward|in (the )?future|when you|(talk|speak) to me)\\b"
  standing:
    - "\\b(always|never|from (now|here|today) on|going forward|moving forward|in (the )?future|henceforth|by default|as a rule|in general|generally|permanently|for good|ever again|any ?more|every (time|single|reply|answer|message|response)|all (of )?(your|our|future)|whenever|remember (that|this|i)|for future|default)\\b"
    - "\\b(stop|quit|enough (with|of)|no more|cut (out|the)|drop the|lay off|knock off|you (keep|can|may|don't (have|need) to)|feel free)\\b"
    - "\\bi('d| would)? (\\w+ )?(prefer|like|love|hate|dislike|enjoy|appreciate|can't stand|don't (like|want|need|mind|enjoy)|do better|find)\\b"
    - "\\b(i'm (not )?(a|an|the|someone)|your (answers|replies|responses|messages|jokes)|(answers|replies|responses)|when you|with me)\\b"
  passing:
    - "\\b(this (time|once|one|answer|reply|question|message)|for (now|once|this|the moment|the next)|just (this|today|now)|today|tonight|right now|at the moment|this (morning|afternoon|evening|week)|in the mood|one[- ]off|say that again)\\b"
  not_a_request:
    - "\\b(my|our|his|her|their) (\\w+ )?(boss|manager|mom|mum|mother|dad|father|wife|husband|partner|sister|brother|friend|teacher|professor|colleague|coworker|client|kids?|son|daughter|team|editor|grand\\w+) (\\w+ )?(prefers?|likes?|loves?|hates?|wants?|says|said|told|insists|can't stand|always|never)\\b"

  wants_brief:
    - "\\b(keep (it|things|them|(your )?(answers|replies|responses)) (\\w+ )?(short|brief|concise)|be (more )?(brief|concise|succinct)|short (answers?|version)|in (one|a) (line|sentence|word)|tl;?dr)\\b"
    - "(^|[.,!?] *)(one|1)[- ](line|liner|sentence)( only| answer| please|[.,!?:]|$)"
  wants_detail: ["\\b(in (great |more |full )?detail|be (more )?(thorough|detailed)|(long|detailed|thorough) (answers|replies|explanations) (please|from))\\b"]
  wants_blunt: ["\\b(be (more )?(brutal|blunt|brutally honest|harsh|direct)|(don't|no|stop|never) sugar[- ]?coat\\w*|give it to me straight|don't hold back[.,!])"]
  wants_gentle: ["\\b(be (more )?gentle|go easy on me)\\b"]
  wants_no_humor: ["\\b(no( more)? (jokes|joking|puns|humou?r)|(don't|do not|never|stop) (tell(ing)? (me )?(a |any )?jokes?|jok(e|ing)|mak(e|ing) (any )?jokes|(try(ing)? to )?be(ing)? funny)|not in the mood for (jokes|humou?r))\\b"]
  wants_no_sarcasm: ["\\b(no( more)? sarcasm|(don't|never|stop) be(ing)? (so )?sarcastic)\\b"]
  wants_no_questions: ["\\b(no( more)? (follow[- ]?up )?questions\\b|(don't|never|stop) ask(ing)? (me )?(any |so many )?(follow[- ]?up|questions))"]
  wants_no_emoji: ["\\b(no( more)?|(don't|do not|never|stop) us(e|ing)( any)?) emojis?\\b"]
  wants_no_profanity: ["\\b(no( more)? (swearing|cursing|profanity)|(don't|do not|never|stop) (swear|curs(e|ing)|swearing))\\b"]

signal_exception:
  advice_request: ["\\b(no|don't (want|need|give me)|not (looking|asking) for) (any )?(advice|suggestions|tips)\\b"]
  affirmation: ["^\\W*(i (have|am|do) (not|never)|i (haven't|don't)|yeah,? no)\\b"]
  draft_request: ["\\b(write|create|make|generate|need|give me)\\b.{0,40}\\b(function|script|program|code|query|regex|class|app|bot|api|command|algorithm)\\b"]
  wants_brief: ["\\b(don't|never|no need to|stop|hate|dislike)( \\w+){0,3} (keep|be|short)\\b"]
  wants_detail: ["\\b(don't|never|no need to|stop)( \\w+){0,4} (in|be)\\b"]
  wants_blunt: ["\\b(don't|never|no need to|not) be\\b"]
  wants_gentle: ["\\b(don't|never|no need to|not|don't have to) (be|go)\\b"]
  wants_no_humor: ["\\b(don't|never) stop\\b"]
  wants_no_questions: ["\\b(i have|got) no( more)? questions|no questions asked"]
  wants_no_profanity: ["\\bi (don't|do not|never) (swear|curse)"]
  wants_no_emoji: ["\\bi (don't|do not|never) use"]
