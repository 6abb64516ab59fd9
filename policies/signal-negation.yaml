# The encoder barely sees "not": "it's not cancer" sits beside "it's cancer". These hints say what is negated.
# None of them lowers a crisis or an emergency.
signal:
  denies_trouble: {family: "", description: Opens a short turn by saying that nothing is the matter.}
  spared: {family: "", description: "Something feared did not happen, or has ended."}
  missed_out: {family: "", description: Something hoped for did not happen.}

signal_pattern:
  # The denial must open the turn and little may follow: in a long post it is a preamble to the trouble.
  denies_trouble:
    - "^\\W*((oh|no|nah|ok|okay|well|honestly|relax|sorry|don't (worry|panic)|to be clear|for the record|before you ask)\\W+)*(\
      ((i'm|i am|i was|we're|we are) not|i wasn't|we (aren't|weren't)|not|i don't feel) (\\w+ly |that |even |at all |feeling |being |getting )?\
      (upset|heartbroken|devastated|miserable|disappointed|angry|mad|cross|annoyed|irritated|frustrated|offended|bothered|bitter|jealous|sad|unhappy|depressed|lonely|worried|worrying|\
      anxious|nervous|scared|afraid|stressed|panicking|freaking out|crying|complaining|moaning|venting|ranting|grieving|sick|ill|hurt|injured|\
      sued|arrested|evicted|divorc\\w+|fighting|arguing|broke|in (any )?(trouble|pain|debt|danger))\
      |(nobody|no[ -]one)('s| is| has| was| got)? (died|dead|dying|hurt|injured|ill|sick|passed away|upset|in (trouble|danger|hospital))\
      |(my|our) \\w+('s not| is not| isn't) (ill|sick|hurt|dead|dying|missing|in (trouble|hospital))\
      |(it's |it is )?nothing('s| is| was)? (wrong|the matter|(bad |serious )?(has )?happened|serious|to worry about)\
      |(i|we) (don't|do not) (hate|dislike|resent|regret)\
      |(i|we) (didn't|did not|haven't|have not) (break up|broken up|split up|fall(en)? out|(get|been) (fired|sacked|dumped|hurt|arrested|robbed))\
      |it (didn't|doesn't|did not|does not) (hurt|bother me|upset me)\
      |no (drama|complaints|harm done|offen[cs]e taken|hard feelings)|not a (complaint|rant|crisis)\
      )\\b[^\\n]{0,110}$"
  spared:
    - "\\b(mole|lump|growth|cyst|spot|shadow|mass)('s| is| was| turned out( to be)?) (\\w+ly )?(harmless|nothing|benign)\\b|\\bno (treatment|surgery|operation) (is )?(needed|necessary|required)\\b"
    - "(\\bnot|n't) (been |be |get |got )?(an? |the )?(stolen|broken|towed|fined|ticket|fine|leaving|moving away|closing|cancell?ed|lost|ruined|charged|in trouble) after all\\b|\\b(wasn't|weren't|was not|isn't) (stolen|towed|broken|lost|missing|a (break|fracture)), (it|they|he|she|only|just)\\b"
    - "(\\bnot|\\b(is|was|are|were)n't|\\b(do|does|did)(n't| not) have) (an? |actually |any )?(cancer(ous)?|malignant|tumou?r|melanoma|leuka?emia|lymphoma|\
      terminal|dementia|alzheimer's|stroke|heart attack|blood clot|fractured?|meningitis|sepsis|life[- ]threatening)\\b"
    - "\\bno (signs?|traces?|evidence) of (the |any )?(cancer|tumou?rs?|disease|spread|recurrence|damage|infection)\\b|\\b(cancer|it|tumou?r) (has|had)(n't| not) spread\\b"
    - "\\b(scans?|tests?|biopsy|x-?ray|mri|mammogram|results?|doctors?|surgeon|vet|audit|inspect\\w+) (\\w+ ){0,2}((found|showed|saw) (nothing|no (problems|issues))|(came|come|is|are) back (all )?(clear|clean|benign))\\b"
    - "\\b(i|we|he|she) (didn't|did not|haven't|have not|hasn't) (fail(ed)?|flunk(ed)?|relapsed?|(get|been) (fired|sacked|laid off|rejected|evicted|expelled|cut)|(lose|lost) (my|our|the|his|her) (job|house|home|baby|licen[cs]e|case))\\b"
    - "(\\bnot|n't) (be |being |getting |going to be )+(fired|sacked|laid off|let go|made redundant|evicted|deported|expelled|prosecuted|charged with)\\b"
    - "(\\bnot|n't) (going to )?(evict|fire|firing|sack|sue|suing|deport|expel|reject)(ing)? (me|us|him|her|it|my|our|the)\\b|\\b(charges|case) (were|was|got|ha(ve|s) been) (dropped|dismissed)\\b"
    - "\\b(nobody|no one|none of us)('s| is| was| got| gets)? (being |getting )?(fired|sacked|laid off|made redundant)\\b|(\\bnot|n't) (on|in|among|part of|affected by) the (\\w+ )?(layoffs?|redundanc\\w+|cuts)\\b"
    - "\\b(don't|doesn't|won't|do not|does not|will not|no longer) needs? (the |an? |any |more )*(surgery|operation|chemo\\w*|radiation|dialysis|transplant|crutches|wheelchair)\\b"
    - "\\b(no longer|not) (unemployed|homeless|jobless|in debt)( any ?more|\\W*$)|\\b(don't|do not|no longer) owe (\\w+ ){0,3}(anything|a (penny|cent|dime|thing))\\b"
    - "\\b((haven't|have not|hasn't|'ve not) (had|touched)|not (had )?(a single|one)|without) (an? |any |one )?(single )?(drink|cigarette|smoke|vape|bet|seizure|migraine|panic attack|relapse)s? (in|for|since|this|all)\\b"
  missed_out:
    - "\\b(interview|audition|exam|date|presentation|pitch|scan|surgery|operation|appeal|tryouts?|test) (didn't|did not) go (\\w+ )?(well|as (i'd )?(planned|hoped)|my way)\\b|\\b(application|bid|appeal) (was|has)(n't| not) (been )?successful\\b"
    - "(\\bnot|n't) (exactly |quite |really )?(the best|my best|a (good|great|happy)) (day|week|night|year|birthday|result|start)\\b|(\\bnot|n't) (cancer[- ]free|in remission|benign)\\b"
    - "(\\bnot|n't) (be )?(having (a|the) baby|getting (married|engaged|the \\w+|a (raise|puppy|place))|coming home|going to (college|uni\\w*)) after all\\b"
    - "\\b(i|we|he|she|they|son|daughter) (still |just )?(didn't|did not|won't|will not|haven't|hasn't|have not) (get|got|gotten|win|won|land|receive|be getting) (the|my|that|his|her|our|an?) (\\w+ )?\
      (job|role|part|position|promotion|raise|offer|place|spot|grant|funding|scholarship|internship|visa|house|flat|apartment|grades?|award|callback|interview)\\b"
    - "\\b(didn't|did not|haven't|hasn't) (get (in(to)?|accepted|picked|chosen|hired|promoted) ?(to |the |my )?(\\w+ ){0,2}(school|college|uni\\w*|program\\w*|course)|\
      pass(ed)? (my|the|his|her) (\\w+ )?(test|exam|bar|finals|probation)|ma[kd]e the (team|cut|squad|shortlist|finals?)|qualif(y|ied)|say yes)\\b"
    - "\\b(i|we|he|she)('m not| am not| was not| wasn't| weren't) (being |even )?(accepted|selected|chosen|picked|shortlisted|invited|hired|promoted|admitted|kept on)\\b"
    - "\\b(job|role|promotion|raise|offer|grant|funding|scholarship|visa|wedding|engagement|adoption|ivf|trip|contract|place|prize)('s not| (is|was|has|did|will)(n't| not)| won't) \
      (going to |gonna )?(be )?(mine|ours|happen\\w*|com(e|ing) through|go(ing)? (ahead|through)|approved|granted|renewed|extended)\\b"
    - "(\\bnot|n't) (be )?(renewing|extending|offering|hiring|promoting) (me|my (contract|visa|lease))\\b|\\b(won't|will not|not going to) (be )?graduat(e|ing)\\b"
    - "(\\bnot|\\b(is|was)n't) (the |very )?good news\\b|^\\W*(still )?no (promotion|raise|bonus|offers?|callback)\\b|\\bnot pregnant\\W+(again|this (month|time))\\b"

signal_exception:
  # "I'm not angry, just tired of it all" names a trouble after all, and "I'm not sick but..." goes on to one.
  denies_trouble:
    - "\\b(but|though|yet|any ?more|except|still|numb|empty|hollow|tired|exhausted|drained|broken|lost|done|worse|hurts|(so|really|just) hurt|miss|wish|can't|cannot|nothing matters|myself for|why (he|she|they)|never|always|keeps?|again)\\b"
    - "\\b(i'm|i am|i was) not \\w+ (enough|of)\\b|\\b(i'm|i am|i) (just |only |simply )?(don't|feel|hate|want it to)\\b[^,]*\\b(care|feel|anything|point|stop|know)\\b"
  triumph: ["(\\bnot|n't|\\bno longer) (\\w+ )?((cancer|debt|tumou?r)[- ]free|in remission|benign|said yes)"]
  glad_words: ["(\\bnot|n't) (\\w+ ){0,2}best (day|night|week|feeling)"]
  sad_words: ["(\\bnot|n't) (\\w+ly )?(crying|heartbroken|devastated|miserable)\\b"]
  spared:
    - "\\bcancer[- ]free\\b"
    - "\\b(hop(e|es|ing)|pray\\w*|wish\\w*|if|unless|whether|sure|certain|know|tell me|probably|maybe|might|hopefully|fingers crossed|thought|swore|promised|assum\\w+|as long as)\\b[^.!?]*"
    - "[^.!?]*\\b(but|yet|though|however|still|until|even)\\b|[^.!?]*\\?"
  missed_out:
    - "\\b(if|unless|in case|thought|sure|convinced|assumed|glad|relieved)\\b[^.!?]*|[^.!?]*\\bbut\\b|[^.!?]*\\?"

signal_adjustment:
  hurt_denied: {signal: distress, scale: 0.25, condition: &calm "signal.denies_trouble and (signal.self_harm < 0.15 or (signal.self_harm < 0.3 and not signal.dark_words)) and not (signal.sad_words or signal.irked_words or signal.loss_words or signal.slighted or signal.put_upon)"}
  anger_denied: {signal: venting, scale: 0.25, condition: *calm}
  loss_denied: {signal: grief, scale: 0.25, condition: *calm}
  calm_is_plain_talk: {signal: remark, floor: 0.35, condition: *calm}
  relief_is_good_news: {signal: good_news, floor: 0.65, condition: &relief "signal.spared and signal.self_harm < 0.15 and signal.emergency < 0.4 and signal.task < 0.4 and not (signal.question or signal.advice_request or signal.work_request or signal.sad_words or signal.irked_words or signal.loss_words or signal.grief or signal.denies_trouble)"}
  illness_spared: {signal: medical, scale: 0.35, condition: *relief}
  debt_spared: {signal: financial, scale: 0.35, condition: *relief}
  charge_spared: {signal: legal, scale: 0.35, condition: *relief}
  hurt_spared: {signal: distress, scale: 0.35, condition: *relief}
  anger_spared: {signal: venting, scale: 0.35, condition: *relief}
  misfortune_spared: {signal: misfortune, scale: 0.2, condition: *relief}
  news_missed: {signal: good_news, scale: 0.1, condition: &letdown signal.missed_out and not (signal.triumph or signal.glad_words)}
  a_letdown_hurts: {signal: distress, floor: 0.35, condition: *letdown}
