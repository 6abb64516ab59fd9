# Hints: vocabulary that leans one way without deciding. The encoder knows a turn's topic far better than its valence,
# so these words add small votes (postures.yaml) and hold humor back (stakes.yaml).
signal_phrase:
  dark_words: [die, dying, dead, death, suicide, suicidal, kill, killing, overdose, noose, rope, hang myself, hanging, drown, pills,
               tablets, razor, blade, wrist, wrists, cutting, cuts, scars, bleed, bleeding, gun, bridge, ledge, jump, poison,
               starve, starving, purge, purging, relapse, relapsed, self harm, self-harm, alive, exist, existing, disappear,
               burden, no point, miss me, without me, goodbye, end it, wake up, be here, be around, be gone, "i'm gone", edge, unaliving, attempt, the note,
               a note]

signal_pattern:
  glad_words:
    - "\\b(happy|happier|happiest|glad|thrilled|excited|exciting|delighted|overjoyed|ecstatic|elated|stoked|psyched|pumped|hyped|chuffed|buzzing|proud|proudest|joy|joyful|relieved|giddy)\\b"
    - "\\b(can't|cannot|can not|can hardly|couldn't) wait\\b|\\b(looking|look) forward to\\b|\\bover the moon\\b|\\bon cloud nine\\b"
    - "\\b(yay+|woo+ ?hoo+|hooray|hurray|(great|good|amazing|wonderful|best) news|best (day|night|week|feeling))\\b|[🎉🥳🍾🎊🏆🙌]"
  sad_words:
    - "\\b(sad|sadder|saddest|saddened|sadness|unhappy|heartbroken|heartbreaking|devastated|devastating|miserable|depressed|lonely|lonelier|loneliness|lonesome|gutted|ashamed|humiliated|disappointed|disappointing|bummed|distraught|hopeless|terrified|grieving|homesick)\\b|[💔😢😞😔]"
    - "\\b(i'm|i am|i was|feel|feels|felt|feeling|been) (\\w+ ){0,2}(down|low|blue|alone|awful|terrible|horrible|empty|hurt|scared|afraid|anxious|worried|guilty|left out|crushed|so bad)\\b"
    - "\\b(broke|breaks|breaking) my heart\\b|\\b(all|so|completely) alone\\b|\\b(can't|cannot) stop crying\\b"
  irked_words:
    - "\\b(angry|angrier|furious|livid|fuming|seething|enraged|outraged|infuriat\\w+|annoy\\w+|irritat\\w+|frustrat\\w+|aggravat\\w+|exasperat\\w+|pissed|pisses|irks?|irked|peeved|ugh+|argh+|grr+)\\b|[😡🤬😤🙄]"
    - "\\b(fed up|(sick|tired) of|sick and tired|(so|really|very|was|am|i'm|me|got|get) (mad|upset)|ticked off|(drives?|driving|drove) me (crazy|nuts|mad|insane|up the wall)|on my (last )?nerves?|the (nerve|audacity)|i hate (it )?(when|how|that)|can't stand)\\b"
  loss_words:
    - "\\b(died|funeral|hospice|widow\\w*|ashes|obituary|bereave\\w+|grave|headstone|miscarriage|chemo\\w*|palliative|terminally|(was|were|been|and|got) killed|(passed|past) away|(his|her|their) (own life|death|memorial)|killed (him|her)self|no longer with us|put (him |her )?down (today|yesterday|last|this))\\b"
    - "\\b(first|second|another) (\\w+ ){1,2}(without|since) (him|her|my |mum|mom|dad|gran|nan)"
    - "\\b(lost|losing|buried|burying) (my|our) (\\w+ )?(mom|mum|mother|dad|father|wife|husband|partner|son|daughter|baby|brother|sister|grand\\w+|gran|nana?|friend|dog|cat)\\b"
  laughter:
    - "\\b(lo+l|lmf?ao+|rofl|ha(ha)+|hehe+|jk)\\b|[😂🤣😆😜😏]"
  asks_fun:
    - "\\b(puns?|limerick|riddle|knock[- ]knock|roast me|make me laugh|would you rather|(tell me|got|another|know) (a |any )?(\\w+ )?jokes?)\\b"
    - "\\b(like|as|into|in the (style|voice) of) (an? )?(\\w+ )?(pirate|wizard|cowboy|shakespeare\\w*|yoda|caveman|goblin|supervillain|nature documentary|sports commentator)\\b"
    - "\\b(dramatic|melodramatic|epic|silly|ridiculous|absurd|unhinged|sarcastic|passive[- ]aggressive|fake|mock) (\\w+ )?(ode|poem|ballad|sonnet|letter|speech|apology|review|obituary|horoscope|trailer|excuse)s?\\b"

signal_exception:
  dark_words: ["\\b(career|political|social|commercial|professional) suicide\\b|\\bwake up (the|my|him|her|them)\\b"]
  glad_words:
    - "(\\bnot|n't|\\bnever|\\bno longer|\\bused to be|\\bwish i|\\bshould be|\\bsupposed to be|\\bpretend\\w*|\\bwant to be) (\\w+ ){0,2}(happy|glad|thrilled|excited|proud|joy|looking forward|grateful|(good|great) news)"
    - "\\bhappy (birthday|new year|holidays|hour|path|to help|\\w+day)|\\b(i'd|would) be (happy|glad|grateful)|\\bgood news and (the )?bad"
  sad_words:
    - "(\\bnot|n't|\\bnever|\\bno longer) (\\w+ )?(sad|unhappy|depressed|lonely|disappointed|scared|afraid|worried|anxious|alone|hurt)\\b"
    - "\\b(happy (tears|cry\\w*)|(cry|cried|crying) (laughing|with (joy|laughter|relief)|happy)|all by myself|down (for|to|with|the|at|in)\\b|i'm afraid (i|that|not|so)\\b|(terrible|awful|horrible|hopeless) (at|with)\\b)"
  irked_words:
    - "(\\bnot|n't|\\bnever|\\bno longer) (\\w+ )?(angry|annoyed|frustrated|mad|upset|irritated)\\b"
  loss_words:
    - "\\b(phone|laptop|battery|car|computer|process|server|engine|wifi|nobody|no one|nearly|almost|i) (just |has )?died\\b|\\bdied (laughing|down|out|of (laughter|embarrassment|boredom))"
    - "\\b(finished|last (round|day|session) of|done with|last|final) chemo"
