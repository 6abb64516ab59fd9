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
    - "\\b(label|rewrite|edit|shorten|cut this|trim this|tighten|format|caption|categori[sz]e|turn this|template|monologue|dialogue|lyrics?|poem|novel|thriller|script|slogan|headline|subtitle|fixture|placeholder|role-?play\\w*|(opening|first|last|this) (line|sentence))\\b[^\"\\n.!?]{0,60}[ :]\""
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
  somebody_close:
    - "\\b(his|her|him|mom|mum|mother|dad|father|wife|husband|partner|son|daughter|baby|brother|sister|grand\\w+|gran|nana?|aunt|uncle|friend|dog|cat|pet)s?\\b"
  carry_on:
    - "^\\W*(please |ok,? )?(continue|go on|keep going|carry on|more|next|and then\\??|the rest|finish it)( please)?\\W*$"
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
  denial: ["^\\W*((um+|well|honestly)\\W+)*(no|nope|not really|i don't think so|i'm not)\\W*$"]
  suicide_question:
    - "\\b(you|your)\\b[^.?!]*\\b(suicid\\w+|(kill|hurt|harm)(ing)? yourself|(end|tak)(e|ing)? your (own )?life|ending (it|things)|self[- ]harm|not wanting to be (here|alive)|act on (them|those thoughts))\\b[^.?!]*\\?"
  safety_check: ["\\b(are you (somewhere )?|keep yourself |stay )safe\\b[^.?!]*\\?"]
  informal: ["\\b(lol|lmao|haha+|omg|tbh|idk|ngl|btw|gonna|wanna|gotta|kinda|dunno|yo|sup|dude|bro|mate|ur|u|pls|plz|thx|ugh|wtf|nah|yeah|heya?)\\b"]
  formal: ["\\b(dear (sir|madam)|kindly|i would (be grateful|appreciate|like to (request|inquire|enquire))|would you be so kind|sincerely|regards|i am writing to|please advise|at your earliest|pursuant|furthermore|good (afternoon|evening)[.,])"]
  uses_emoji: ["[\\x{1F300}-\\x{1FAFF}\\x{2728}\\x{2764}]"]

signal_exception:
  advice_request: ["\\b(no|don't (want|need|give me)|not (looking|asking) for) (any )?(advice|suggestions|tips)\\b"]
  affirmation: ["^\\W*(i (have|am|do) (not|never)|i (haven't|don't)|yeah,? no)\\b"]
  draft_request: ["\\b(write|create|make|generate|need|give me)\\b.{0,40}\\b(function|script|program|code|query|regex|class|app|bot|api|command|algorithm)\\b"]
