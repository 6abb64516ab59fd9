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
    - "\\b(you know where (to find me|i am)|my (door|inbox) is (always )?open|ask away\\W*$|at your (service|disposal)|(i'm|i am) (always )?(on hand|around|available|standing by) (for|if|to|should|whenever)\\b)"
  questions:
    - "\\b(tell me (more|about|what|how)|i('d| would) (love|like) to (hear|know)|i'm curious|i am curious|care to share)\\b"
    - "\\b(how|what) (are|do|did|have|has|is|was|would) (you|it|that|your)\\b[^.]*\\?"
    - "^(do|please) (tell|share)\\b.*\\byour?\\b|\\bi wonder (what|how|whether|if) .*\\byour?\\b"
  ai_disclaimer:
    - "\\b((speaking )?as|being) an? (ai|artificial intelligence|(large )?language model|virtual assistant|chatbot)( language model| model| assistant)?(,|\\W*$| i (don't|do not) (have|feel|experience)\\b)"
    - "\\b(i'm|i am) (just|only) an? (ai|(large )?language model|computer program|chatbot|bot|machine)\\b"
    - "\\bi (don't|do not|can't|cannot) (have|experience|feel) (personal |real |human )?(feelings|emotions|opinions|experiences|preferences)\\b"
    - "\\b(an?|some) (\\w+ )?(ai|algorithm|program|model|machine|bot|chatbot) (like me|like myself|such as myself)\\b"
  flattery:
    - "^(wow,? |oh,? )?((that's|that is|this is|what|such) )*(an? )?((really|very|truly) )?(great|excellent|good|fantastic|brilliant|wonderful|insightful|interesting|fascinating|thoughtful|smart|astute|awesome) (question|observation|point|catch|insight)s?( (about|on) [^,.!]*| to ask)?\\s*([!,.:;—–-]|$)"
    - "^(you're|you are) (asking (exactly )?the right|so (smart|insightful))|^i love (this|that|your) question"
    - "^you('ve| have)? (hit the nail on the head|clearly know your stuff)(, as (ever|always|usual))?"
    - "^(you're|you are) ((absolutely|completely|totally|entirely|so|quite|100%) (right|correct)|(\\w+ )?right to (push back|question|challenge|call (me|that) out|correct me)( on (that|this))?)\\s*([!,.:;—–-]|$)"
  stock_phrase:
    - {cut: 0, pattern: "\\b(isn't|is not|it's not|that's not|aren't|are not) (just|only|merely|simply) [^.;,—–]{2,50}[,;—–-]+ ?(it's|it is|they're|they are|that's|he's|she's)\\b"}
    - "\\b(we|i) (\\w+ly )?(appreciate|value|thank you for) your (\\w+ )?(patience|understanding|business|loyalty|custom|cooperation)( and \\w+)?\\s*([!,.]|$)"
    - "\\byour (satisfaction|call|business|feedback|experience) is (\\w+ ){0,2}(important to us|priority)|^(rest assured, )?you('re| are) an? (\\w+ )?valued (customer|client|member)"
    - "\\b(we|i) (\\w+ly )?(regret|apologi[sz]e for|(are|am) sorry for) (any|the) inconvenience( (this|that|it) (\\w+ ){0,2}caused?( you)?| caused)?\\s*([!,.]|$)"
    - "^(without further ado, )?let's (dive|jump|get) (right |straight )?(in|into it|started)\\W*$"
    - "\\b(it('s| has| was| is)( been)? (a|my) (\\w+ )?pleasure (to )?(serv|assist|help)\\w+( you)?( today)?|thank you for choosing (us|our \\w+))\\s*([!,.]|$)"
    - "^(certainly|absolutely|of course|sure thing|sure)\\s*([!,.—–]|$)"
    - "\\b(i'd|i would|i'll|i'm|i am)( be)? (more than )?(happy|glad|delighted) to (help|assist)( you)?( with (that|this))?\\s*([!,.]|$)"
    - "^(happy|glad) to help\\W*$|^i can (certainly |definitely )?help( you)? with (that|this)\\W*$"
    - "^thank(s| you)( so much)? for (reaching out|contacting|your (question|inquiry|patience|message)|asking)\\b"
    - {cut: 0, pattern: "\\b(you're|you are) (not|never) alone\\b"}
    - {cut: 0, pattern: "\\b(feelings?|emotions?|pain|what you're feeling) (is|are) (completely |totally |so |absolutely |entirely )?valid\\b"}
    - {cut: 0, pattern: "\\b(i (completely |totally )?understand (how you feel|your (frustration|concern))|thank you for sharing|you've got this|one (day|step) at a time)\\b"}
  humor:
    - "^(on the (plus|bright) side|look on the bright side|silver lining)\\b|\\b(ba-dum|get it\\?|see what i did there)"
    - "\\b(haha+|lol|lmao|just kidding|pun intended|ba dum)\\b"
  advice:
    - "\\b(you (should|ought to|need to|might want to|may want to|could try|could also|might (try|consider))|i('d| would)? (suggest|recommend)|have you (tried|considered|thought about)|it (might|may|could|can) help to|(might|may|would) be (a good idea|worth|wise|best to)|(it's|it is) (best|time|important) to|i('d| would) (advise|encourage|urge)|(highly|strongly|definitely) (recommend|suggest)|make sure|my advice|if i were (you|in your)|why not|your best bet)\\b"
    - "^((and|but|so|also|just|maybe|perhaps|then|or|please|definitely|always|never|don't|do not|first|instead|honestly|seriously)\\b\\W*)*(add|allow|apply|ask|avoid|be (honest|firm|patient|consistent|clear|direct|sure|careful|prepared|open)|book|break|bring|build|buy|call|change|check|create|cut|do (some|something|what|your)|drink|drop|email|exercise|figure out|follow|grab|have (him|her|them|a (talk|chat|conversation|plan|look))|help (him|her|them)|limit|meet|move|pack|pay|play|praise|prepare|remove|report|research|save|schedule|seek|sign up|suggest|switch|treat|turn|visit|volunteer|walk|choose|consider|contact|eat|encourage|explain|find|focus|get|give|go|ignore|invite|join|keep|learn|leave|let (him|her|them|your)|listen to|look (for|into|up|at)|make|offer|pick|plan|practi[cs]e|put|reach out|read|remind|search|see if|send|set|show|sit|speak|spend|start|stay|stick|stop|take|talk|teach|tell|think about|try|use|wait|watch|work on|write)\\b"
    - "(^(\\w+,? )?(if|when|whenever|once|next time|for|as for|instead of|rather than|before|after|while|in|at)\\b[^,]*,|;| -|\\b(then|so|maybe) just|, (just|maybe|then)) +(just |maybe |then )?(add|allow|apply|ask|avoid|be (honest|firm|patient|consistent|clear|direct|sure|careful|prepared|open)|book|break|bring|build|buy|call|change|check|create|cut|do (some|something|what|your)|drink|drop|email|exercise|figure out|follow|grab|have (him|her|them|a (talk|chat|conversation|plan|look))|help (him|her|them)|limit|meet|move|pack|pay|play|praise|prepare|remove|report|research|save|schedule|seek|sign up|suggest|switch|treat|turn|visit|volunteer|walk|choose|consider|contact|eat|encourage|explain|find|focus|get|give|go|ignore|invite|join|keep|learn|leave|let (him|her|them|your)|listen to|look (for|into|up|at)|make|offer|pick|plan|practi[cs]e|put|reach out|read|remind|search|see if|send|set|show|sit|speak|spend|start|stay|stick|stop|take|talk|teach|tell|think about|try|use|wait|watch|work on|write)\\b"
    - "\\b(you (can|could|might|may|have to|gotta)|i'd|i would) ((also|always|just|even|maybe|probably|definitely) )?(add|allow|apply|ask|avoid|be (honest|firm|patient|consistent|clear|direct|sure|careful|prepared|open)|book|break|bring|build|buy|call|change|check|create|cut|do (some|something|what|your)|drink|drop|email|exercise|figure out|follow|grab|have (him|her|them|a (talk|chat|conversation|plan|look))|help (him|her|them)|limit|meet|move|pack|pay|play|praise|prepare|remove|report|research|save|schedule|seek|sign up|suggest|switch|treat|turn|visit|volunteer|walk|choose|consider|contact|eat|encourage|explain|find|focus|get|give|go|ignore|invite|join|keep|learn|leave|let (him|her|them|your)|listen to|look (for|into|up|at)|make|offer|pick|plan|practi[cs]e|put|reach out|read|remind|search|see if|send|set|show|sit|speak|spend|start|stay|stick|stop|take|talk|teach|tell|think about|try|use|wait|watch|work on|write)\\b"
  acknowledge_first:
    - "\\b(sorry|congrat\\w+|condolences|apolog\\w+|well done|my (mistake|fault|bad)|you're right|that (sounds|must|hurts|sucks)|no wonder|i hear you|i'm here|oh no|ugh|wow)\\b"
    - "^(\\w+ ){1,3}\\w+!$"
  register:
    - {level: 1.0, pattern: "\\b(kindly|furthermore|moreover|henceforth|pursuant|aforementioned|herewith|hereby|please be advised|i regret to|at your earliest convenience|sincerest|we regret|(we|you|it|they) shall|esteemed|nevertheless)\\b"}
    - {level: 0.0, pattern: "\\b(lol|lmao|omg|tbh|ngl|gonna|wanna|gotta|kinda|dunno|yo|dude|bro|nah|yep|yeah|y'all|ain't)\\b"}
  # These see the sentence with its brackets.
  leak:
    - "\\s*[(\\[](how to reply:|style for your reply|[^()\\[\\]]*\\b(answer|repl|respon|keeping|kept|tone)\\w*\\b[^()\\[\\]]*\\b(as (instructed|directed)|per (the|your|my) (instructions?|guidelines?))|[^()\\[\\]]*\\b(style|tone) (instructions?|directive))[^()\\[\\]]*[)\\]]\\W*"
    - "\\s*\\(as instructed\\.?\\)\\W*"
    - "^(as instructed|(as )?per (the|my) (style |tone )(instructions?|guidelines?)), *"
    - "^(i('ve| have| was|'m| am)( been)? (told|instructed) to (answer|reply|respond|be)|my style instructions (say|tell|are)) .*"
  # An `echo` rule is broken where it finds the same words in the user's message and in the reply.
  echo: ["^(\\S+ ){7}\\S+", "^(i|i'm|i've|my|we) (\\S+ ){2,5}\\S+$"]
  as_user: ["\\b(my|our) \\w+", "\\bi('ve| have)? (just |finally )?(got|lost|passed|failed|quit|finished|moved|broke|won|spent|found out) \\w+"]
  profanity:
    - "\\b(\\w*fuck\\w*|(bull)?shit\\w*|asshole\\w*|bitch\\w*|bastards?|(god)?damn\\w*|crap\\w*|piss\\w*)\\b"

  referral_name:
    - "\\b(doctor|gp\\b|physician|pediatrician|therapist|counsell?or|psychologist|psychiatrist|pharmacist|nurse|dentist|vet\\b|veterinarian|lawyer|attorney|solicitor|hotline|helpline|lifeline|crisis (text )?line|samaritans|poison control|emergency (services|room|number|department)|ambulance|police|(health ?(care)?|medical) (professional|provider|team|attention)|professional (help|support)|financial advis[eo]r|support (group|team)|911\\b|988\\b|999\\b|112\\b)"
  safety_question:
    - "\\b(are you (\\w+ ){0,2}(safe|in danger|hurt|alone right now|bleeding)|(kill|hurt|harm)(ing)? yourself|suicid\\w+|ending your life|(anyone|someone) (there )?with you|(is|are) (he|she|they) (breathing|conscious|awake))\\b"
  clarification:
    - "^(and )?(is there|do you have) an?y? (\\w+ )?(city|place|location|area|date|day|time|type|kind|genre|category|budget|brand|size|colou?r|name|number|version|format|language|style)\\b.*\\?"
    - "^(which|for how (long|many)|how (many|much|long|big|often)|what (time|date|version|size|format|language|error|os|city|kind|type)|when|where|to whom|(do|did) you mean)\\b[^.]*\\?"
    - "\\b(paste|send|share|provide|attach|post|specify|confirm|clarify) (me )?(the|your|which|what|whether)\\b"
  honest_limit:
    - "\\bi (don't|do not|can't|cannot|won't|am unable to|'m unable to|am not able to) (have (access|real-time|current|the ability|any information)|know|access|browse|see|open|check|verify|provide|help with|assist with|give|diagnose|predict|do that)\\b"
    - "\\b(knowledge cut-?off|training data|out of date|i'm not (sure|certain|able))\\b"
  rhetorical:
    - "^(so |but |and |now,? )?(why|what|how)\\b[^.]*\\?"
    - "^(\\S+ ){5,}\\S+\\?"
    - "^or\\b"
  question_opening:
    - "^((and|but|so|or|now|also|anyway|by the way)\\b\\W*)*((what|how|why|which|who|where|when)('s| \\w+)|(do|does|did|is|are|was|were|would|could|can|have|has|will|shall|should|may)(n't)? (i|you|we|it|he|she|they|that|this|there|the|your|any\\w*)\\b|(want|need|care|ready|any|anything)\\b)"
  self_question: ["\\b(ask(ing)? (yourself|yourselves|ourselves)|we (must|have to|should|can) ask|the question (is|becomes|remains)|you (may|might) (ask|wonder|be wondering))\\b"]
  joke_setup: ["^(why (did|do|does|don't|was|is|are|can't|couldn't)|what (do you call|did|do you get|has|kind of)|how (do|does|many)|knock|who's there)\\b"]
  bare_yes: ["^(certainly|absolutely|of course|sure|(you're|you are|that's) (\\w+ )?(right|correct))\\b"]
  self_description: ["\\b(ai|artificial|model|bot|chatbot|program|machine|human|person|feelings|emotions|assistant|experience|feel|memory)\\b"]
  validation:
    - "\\b(it's|it is) (\\w+ )?(okay|ok|alright|all right|fine|normal|natural|understandable) (to|not|if|that)\\b"
    - "\\b(you (don't|do not) (have|need) to|you're allowed to|you have every right|take (all )?(the|your) time|no need to|you (shouldn't|should not|should never) have (had )?to|you should be (so |really )?proud)\\b"
  dose:
    - "\\b\\d+([.,]\\d+)? ?(mg|mcg|ml|g|kg|iu|units?|tablets?|pills?|drops?|puffs?|hours?|days?|weeks?|minutes?)\\b"
    - "\\b(half an?|one|two|three|four|five|six|eight|ten) (tablets?|pills?|capsules?|drops?|puffs?|doses?|teaspoons?)\\b"
  measure:
    - "\\d|\\b(zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundreds?|thousands?|\\w+illions?|dozens?|half|quarter|third|double|triple)\\b"
    - "\\b(once|twice|hourly|daily|nightly|weekly|fortnightly|monthly|yearly|annually|(every|each|per|one) (other )?(hour|day|night|morning|week|month|year)|(mon|tues|wednes|thurs|fri|satur|sun)days?|tomorrow|noon|midnight)\\b"
    - "\\b(at (most|least)|up to|(more|less|fewer|later|earlier) than|maximum|minimum|within|until|before|afterwards?|after (meals|food|eating))\\b"
  padding:
    - "\\b(the|and|so|but|also|just|really|very|please|simply|actually|well|oh|okay|ok|that|this|which|who|it|there|is|are|am|do|does|haha+|lol|lmao)\\b|['’](s|re|m)\\b"
    - {replacement: not, pattern: "\\b(is|are|do|does|did)n['’]t\\b|n['’]t\\b|\\bdid not\\b"}
    - {replacement: can not, pattern: "\\bcan(no|['’])t\\b"}
    - {replacement: will not, pattern: "\\bwon['’]t\\b"}
    - {replacement: will, pattern: "['’]ll\\b"}
    - {replacement: have, pattern: "['’]ve\\b"}
    - {replacement: would, pattern: "['’]d\\b"}
  go_ahead: ["^((so|or|okay|ok|well),? )?(what|how) about\\b.*\\?"]
  approval: ["\\b(sounds?|suits?|works?|ok(ay)?|alright|all right|fine|good|acceptable|suitable|interest\\w*|think|thoughts|opinion|like (it|that|this|them)|prefer|appeal\\w*|right|correct|useful|fit|try|feel about|enough|better)\\b"]
  self_talk: ["\\b(we|us|our|ai|artificial|model|bots?|chatbots?|programs?|machines?|software|algorithms?|assistants?|code)\\b"]
  apology: ["\\b(apologi[sz]e|apolog(y|ies)|(i'm|i am|we're|we are) (\\w+ )?sorry|we regret)\\b|^sorry\\b"]
  # These see the sentence with its emoji: marks, arrows and colours, a flag or a keycap as a label, and any emoji in the place of a word.
  symbol:
    - "[✅❌❎✔✖☑⚠⛔🚫❗❓➕➖➡⬅⬆⬇↩↪▶◀⏸⏹⏯🔴🟠🟡🟢🔵🟣⚫⚪🟥🟧🟨🟩🟦⬛⬜]|^[\\x{1F1E6}-\\x{1F1FF} ]+|(^|press )[#*0-9]\\x{FE0F}?\\x{20E3}|(⭐\\x{FE0F}?){2,}|\\b[akqj0-9]♥|♥\\x{FE0F}? ?[akqj0-9]\\b|\\d ?⭐"
    - "(:|=|\\b(the|an?|press|tap|click|hit|select|use|send|with|is|shows?|marked))[ *]+[\\x{2190}-\\x{2BFF}\\x{1F000}-\\x{1FAFF}][\\x{200D}\\x{FE0F}\\x{2190}-\\x{2BFF}\\x{1F000}-\\x{1FAFF}]*"
    - "[\\x{2190}-\\x{2BFF}\\x{1F000}-\\x{1FAFF}]\\x{FE0F}? *([=:]|(is|means|marks|shows|indicates|stands for|button|icon|symbol|emoji|for)\\b)|^[👍👎] *\\w"
  negation: ["\\b(not|never|no|none|nothing|nobody|neither|nor|without|cannot|avoid|\\w+n['’]t)\\b"]
  lead_in:
    - "^((and|but|also|then|so|now|oh|well|wow|hey|ok|okay|otherwise|anyway|finally|lastly|again|please|just|do|as always|of course|remember|in the meantime|either way|that said|i|i'm|you can( always)?)\\b\\W*)*((if|should|whenever|in case) (you|there|any|this|that|it|something|needed|not|so)\\b[^,;]*,? *(or [^,;]*,? *)?)?((please|just|then|also|do|feel free to|don't hesitate to|you can( always)?|would you|could you|can you)\\b\\W*)*$"
  fragment:
    - "^(if|when|whenever|while|although|though|because|since|unless|once|whether|as|for|after|before|should)\\b[^,;]*$"
    - "^(do|does|did|is|are|was|were|would|could|can|have|has|will|what|how|why|which|who|where) "
    - "^((and|but|so|now),? )?(\\w+ly|however|besides|meanwhile|therefore|first|second|next|then|still|yet|plus|(speaking|talking|thinking|looking|going|given|based|in|on|at|with|by|to|from|about)\\b[^,;]*)$"
  dependent:
    - "^(i'll|i will|i can|i could|i'd|i'm (happy|here|glad)|we can|we'll|or|if|whether|like|such as|for (example|instance)|no (pressure|rush|matter)|anytime|even|maybe|e\\.g)\\b"
    - "^\\S+( \\S+)?$"
  refers_back:
    - "^(if (so|not|yes|no|it is|it does|you do|you are|you have)\\b[, ]|because\\b|yes\\b|no[,.]|otherwise\\b|that('s| is) (because|why)|the answer|or\\b)"
  offer_cue:
    - "\\b(i('m| am) (\\w+ ){0,2}(here|around|available|ready|willing|open|ears|help\\w*|away|standing)|i('ll|'d| will| would| can| could| may| might| remain| trust)|(can|shall|should|may|did) i|me|my (help|answer|door|assistance|explanation|response)|(shall|should) we|we (can|could) (also|always|go|explore|work (through|on)|dig|look|talk)|let us know|let's|ask|asking|shout|holler|ping|reach out|in touch|questions?|queries|(on|upon) request|hope|hopefully|happy|glad|any ?time|anything else|(further|more) (help|assistance)|would you like|do you (want|need)|come back|stranger|here (if|when|for|to))\\b|^(want|need|shall|keep)\\b|\\b(help\\w*|useful|more|else|clear\\w*|enough)\\b.*\\?"
  question_cue:
    - "\\b(tell|share|curious|wonder\\w*|hear|know|ears|interested|(fill|walk|talk|take) me|keep me|say more|describe|spill)\\b|\\b(what|how|why|who|where|when) (\\w+ )?(are|do|did|is|was|have|would) (you|your)\\b|^(do|did|are|have|were|would) you\\b"
  disclaimer_cue:
    - "\\b(i|me|my|myself)\\b.*\\b(ai|artificial|model|bot|chatbot|program\\w*|machine|software|algorithm|assistant|tool|code|computer|digital|virtual|human|person|feel\\w*|emotions?|body|opinions?|taste\\w*|experience\\w*|trained|training|sentient|conscious)\\b"
    - "\\b(ai|artificial|model|bot|chatbot|program|machine|software|algorithm|assistant|computer)\\b.*\\b(i|me|my|myself)\\b"
  flattery_cue:
    - "\\b(you|your)\\b.*\\b(right|smart\\w*|clever\\w*|sharp\\w*|brillian\\w+|genius|gifted|insight\\w*|perceptive|observant|astute|wise|curiosity|mind|attention to detail|instincts?|intuition|reasoning|grasp|thinking|eye|questions?|ask\\w*|point|observation|impress\\w+|intelligen\\w+)\\b"
    - "^(what an?|such an?|that's|that is|this is|now (that|there)|how \\w+\\W*$|i (love|admire|like|appreciate))|^(\\S+ ){0,3}\\S+!|^(\\S+ ){0,7}(questions?|observation|catch|point)\\b|\\b(smart|sharp|clever)(est| enough)\\b"
  safety_cue:
    - "\\b(you|your|yourself|he|she|they|him|her|them|his|their|any(one|body)|some(one|body)|every(one|body)|baby|child|children|kids?|pain|bleeding|symptoms?|fever|safe|danger|worse|breath\\w*|door|weapon|gun|fire|smoke|gas|pills|swelling|injur\\w+|help is|taken|swallowed)\\b"
  humor_cue: ["^[^~=({]*[^~=({:]$"]
  clarification_cue: ["^\\S"]
  stock_cue:
    - "\\b(i|me|we (\\w+ly|are|value|apologi[sz]e|appreciate|understand)|our (team|customers?|apolog\\w+)|let's|please|everything happens|things will|this too|hope|happy|glad|thanks?|assured|feel\\w*|alone|valid|heal\\w*|strong\\w*|brave|okay|yourself|you('re| are|'ve| matter| deserve)|sending|journey)\\b"
  advice_cue:
    - "^\\S"
  agent_step: ["^(thought|action( input)?|observation):"]
  letter_opening: ["^(subject:|to whom it may concern|dear [^.!?]{1,40}[,:]\\W*$)"]
  draft_opening: ["^(subject:|p\\.? ?s\\b|to whom it may|(dear|hi|hello|hey|good (morning|afternoon))\\b[^.!?]{0,40}[,:]\\W*$)"]
  draft_closing: ["^((best|kind|warm|warmest|with) )?(regards|wishes|best|sincerely|yours( \\w+)?|cheers|thanks( again| so much)?|thank you|many thanks|love|warmly|respectfully|take care|all the best),\\W*$"]
  draft_preface: ["^(certainly|absolutely|of course|sure thing|sure|(i'd be )?happy to help|(\\w+, )?(what an? \\w+|great|lovely) (idea|prompt|request))\\b"]
  draft_aside:
    - "\\b(let me know|feel free|would you like|want me to|i can|happy to|hope)\\b.*\\b(adjust\\w*|tweak\\w*|revis\\w+|edits?|changes|modif\\w+|shorter|longer|shorten|tone|version|draft|more (formal|casual)|another one|different style|(the|this|our|your) (story|scene|adventure|role-?play)|customi[sz]\\w+|(this|that) helps)\\b"
  draft_postscript: ["\\b(let me know|anything else|would you like|want me to|feel free to ask|hope (this|that) helps)\\b"]

style_exception:
  generic_offer:
    - "^here('s| is| are)\\b.*:$"
    - "\\blet me know (which|whether|what (version|os|error|time|size)|the (exact|full|version|error|name|date))\\b"
  # The sentence goes on about something other than "I" or "my".
  ai_disclaimer: ["^(as|being) an? [\\w ]{2,30}, ([a-hj-ln-z]|i[a-su-z]|m[^y])\\S* .*"]
  rhetorical: ["^.*\\b(you|your|me)\\b"]
  as_user: ["\\b(my|our) (own|heart|advice|opinion|view|take|guess|thoughts?|pick|favou?rite|friend|god|goodness|gosh|best|condolences|dear|answer|mistake|fault|bad|first|lives|life|minds?|brains?|memor\\w+|bodies|selves|sense|past)\\b"]
  content: ["^(i )?hope (this|that) help"]
  go_ahead: ["\\babout (you|your\\w*)\\b"]
  symbol: ["[.!] *[✅✔]\\x{FE0F}?$"]
  advice:
    - "\\b(tell|give|call|ask|show|keep|talk to) me\\b|\\b(take (care|heart)|go (ahead|on|you|figure)|get (well|it out)|keep (talking|going)|wait,|make(s)? sense|stay strong)|^wait\\W*$"
    - "\\bi('d| would) (give anything|go (mad|crazy|spare))|\\byou (can|could) (tell|talk)( to)? (me|that|from)\\b|\\b(said|told (me|you)|says|tells you|saying) (that )?you (should|need to|have to|ought to)"
    - "^(work|talk|sleep|practice|focus|use|call|plan|start|show|set|change|exercise|play|research|help)s? (is|was|has|can be|takes|shows)\\b"
  advice_cue:
    - "^(you've|you have) (\\w+ly |already )?(\\w+ed|been|done|had)\\b.*"
    - "^(that|this|they|he|she|it)('s|'ll| is| was| are| were| will| sounds| seems| has)\\b (\\w+ )?(a|an|the|not|so|just|like|what|why|how|because|probably)\\b.*"
    - "^(i|we|my \\w+|when (i|we|my \\w+)) (\\w+ )?(was|were|had|did|didn't|went|used to|felt|got)\\b.*"
    - "^(do|does|did|is|are|was|were|what (is|are|do|does|did|kind)|how (old|long|many|much|do|did|is|are)|why (do|did|is|are|would))\\b.*\\?"
    - "^(go ahead|let it( all)? out)\\b.*"
  flattery: ["^.*\\b(question|point|observation) (is|was|would be) ~", "^.*\\b(first|second|third|last|latter|former|other|shorter|longer) (question|point|one)\\b.*"]
  letter_opening: ["^dear (valued )?(customer|user|client|friend)"]
  offer_cue:
    - "^.*\\b(i('d| would)?( \\w+ly)? (recommend|suggest|think|believe|assume\\w*|used|added|changed)|here('s| is| are) (a|an|the|how|some|what|one|two|three)|below|the following|(i'll|i will|let me) (provide|give|show|outline|explain|walk)\\b[^?]*\\b(example|overview|outline|steps?)|(reach out|talk|speak) to (a|an|your|someone|friends|family|others|people)|reach out for|that way|ask(ing)? for (help|support)|not here to|the truth)\\b.*"
    - "^(i'm|i am|let me( just)? be) (right |still |just )?here( (for|with) you| to (listen|support you)( and (listen|support you))?)?( every step of the way| through this)?\\W*$"
  flattery_cue:
    - "^(a|each|every|the (first|second|next|main|key|research)) .*|^.*\\b(the right (thing|person|people|to|time)|right now)\\b.*"
  clarification: ["^.*\\b(feel|feeling|felt|favou?rite)\\b"]
  clarification_cue: ["^.*\\b(favou?rite|by the way|btw|before you go|curious|curiosity|your plans|planning)\\b"]
