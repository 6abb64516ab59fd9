# Hints: vocabulary that leans one way without deciding. The encoder knows a turn's topic far better than its valence,
# so these words add small votes (postures.yaml) and correct the detector (signal_adjustment in signals.yaml).
signal_pattern:
  glad_words:
    - "\\b(happy|happier|happiest|glad|thrilled|excited|exciting|delighted|overjoyed|ecstatic|elated|stoked|psyched|pumped|hyped|chuffed|buzzing|proud|proudest|joy|joyful|relieved|giddy)\\b"
    - "\\b(can't|cannot|can not|can hardly|couldn't) wait\\b|\\b(looking|look) forward to\\b|\\bover the moon\\b|\\bon cloud nine\\b"
    - "\\b(yay+|woo+ ?hoo+|hooray|hurray|(great|good|amazing|wonderful|best) news|best (day|night|week|feeling))\\b|[🎉🥳🍾🎊🏆🙌]"
    - {pattern: "\\b(feel|feels|felt|feeling|was|went|going|been) (so |really |pretty |very |such )?(great|amazing|awesome|wonderful|fantastic|incredible|a blast)\\b", weight: 0.6}
    - {pattern: "\\b(grateful|thankful|blessed|so much fun|(can't|cannot) stop (smiling|grinning))\\b", weight: 0.6}
  triumph:
    - "\\b(i|we|she|he|i've|we've|just|finally) (just |finally |actually )*(passed (my|the|her|his|it)|won|graduated|qualified|aced|paid off|got (accepted|promoted|engaged|hired|the (job|offer|part|keys)|an? (raise|promotion|offer)))\\b"
    - "\\b((cancer|debt|mortgage|tumou?r)[- ]free|in remission|benign|personal (best|record)|(years?|months?|days) (sober|clean|married)|said yes)\\b"
  sad_words:
    - "\\b(sad|sadder|saddest|saddened|sadness|unhappy|heartbroken|heartbreaking|devastated|devastating|miserable|depressed|lonely|lonelier|loneliness|lonesome|gutted|ashamed|humiliated|disappointed|disappointing|bummed|distraught|hopeless|terrified|grieving|homesick)\\b|[💔😢😞😔]"
    - "\\b(i'm|i am|i was|feel|feels|felt|feeling|been) (\\w+ ){0,2}(down|low|blue|alone|awful|terrible|horrible|empty|hurt|scared|afraid|anxious|worried|guilty|left out|crushed|so bad)\\b"
    - "\\b(broke|breaks|breaking) my heart\\b|\\b(all|so|completely) alone\\b|\\b(can't|cannot) stop crying\\b"
    - {pattern: "\\b(cry|cried|crying|sobbing|by myself|no friends|(nobody|no one) (came|cares|called|left|to talk|showed))\\b", weight: 0.5}
  irked_words:
    - "\\b(angry|angrier|furious|livid|fuming|seething|enraged|outraged|infuriat\\w+|annoy\\w+|irritat\\w+|frustrat\\w+|aggravat\\w+|exasperat\\w+|pissed|pisses|irks?|irked|peeved|ugh+|argh+|grr+)\\b|[😡🤬😤🙄]"
    - "\\b(fed up|(sick|tired) of|sick and tired|(so|really|very|was|am|i'm|me|got|get) (mad|upset)|ticked off|(drives?|driving|drove) me (crazy|nuts|mad|insane|up the wall)|on my (last )?nerves?|the (nerve|audacity)|i hate (it )?(when|how|that)|can't stand)\\b"
  misfortune:
    - "\\b(stole|stolen|robbed|burgled|mugged|scammed|vandali[sz]ed|cheated on|dumped|ghosted|evicted|laid off|made redundant|demoted|(got|been|was|getting) (fired|sacked|rejected|denied|towed|fined|dropped)|rejection|turned down|passed over|stood me up|broke up|left me|divorce)\\b"
    - "\\b(failed|flunked|ruined|wrecked|totall?ed|crashed|destroyed|flooded|shattered|cancell?ed|delayed|broke down|flat t[iy]re|(parking|speeding) (ticket|fine)|food poisoning|overdraft|unpaid|went wrong|lied to|ripped off)\\b"
    - "\\b(i|we|and|just|i've) (just )?(lost|broke|missed|spilled|spilt|owe)\\b"
    - "\\b(didn't|did not|never|won't) (even )?(get (the|in|picked|invited|my|a)|win|pass|make (the|it)|show up|turn up)\\b|\\b(isn't|not|no longer) (happening|going ahead)\\b"
  loss_words:
    - "\\b(died|funeral|hospice|widow\\w*|ashes|obituary|bereave\\w+|grave|headstone|miscarriage|chemo\\w*|palliative|terminally|(was|were|been|and|got) killed|(passed|past) away|(his|her|their) (own life|death|memorial)|killed (him|her)self|no longer with us|put (him |her )?down (today|yesterday|last|this))\\b"
    - "\\b(first|second|another) (\\w+ ){1,2}(without|since) (him|her|my |mum|mom|dad|gran|nan)"
    - "\\b(lost|losing|buried|burying) (my|our) (\\w+ )?(mom|mum|mother|dad|father|wife|husband|partner|son|daughter|baby|brother|sister|grand\\w+|gran|nana?|friend|dog|cat)\\b"
    # Being handed what somebody used to wear or carry.
    - "\\b(they|vet|hospital|nurse|police|officer|coroner|clinic|home|undertaker) (just )?(gave|handed|sent|mailed|posted|brought|returned) (me |us )?(back )?(his|her|(mom|mum|dad|gran|nan)'s) (\\w+ )?(collar|leash|tags?|belongings|effects|ring|glasses|dentures|slippers|blanket|fur)\\b"
  dark_words:
    - "\\b(die|dying|dead|death|suicid\\w+|kill|killing|overdos\\w+|od|noose|rope|hang|hanging|drown\\w*|pills|tablets|razors?|blades?|wrists?|cutting|cuts|scars|bleed\\w*|blood|gun|bridge|ledge|roof|jump|jumping|tracks|poison|starv\\w+|purg\\w+|relaps\\w+|self[- ]?harm\\w*|anorexi\\w+|bulimi\\w+)\\b"
    - "\\b(alive|living|exist\\w*|disappear\\w*|burden|worthless|hopeless|pointless|no point|the point|give up|giving up|go on|any ?more|miss me|without me|goodbye|end (it|things|everything|the pain)|my life|(never|not|n't) wake|be (here|around|gone)|i'm gone|the note|a note|on purpose|for good|forever)\\b"
  denies_crisis:
    - "\\b(i'm|i am) not (\\w+ly |feeling )?suicidal\\b"
  farewell:
    - "\\b(gotta|got to|have to|need to|must|time to|going to|gonna|better|should) (go|run|dash|leave|head (out|off|home)|(log|sign|clock) (off|out)|get going|go to (bed|work))( now| soon)?\\W*$"
  wakes_another:
    - "\\bwake (up )?(the (baby|kids|children|house|neighbou?rs|dog)|my \\w+|any(one|body)|every(one|body))\\b"
  past_danger:
    - "\\b(years?|months?|weeks?|decades?) ago\\b|\\blast (week|month|year|summer|winter)\\b|\\bpost-?mortem\\b"
  safe_now:
    - "\\b(everyone|everybody|he|she|they|we|all|everything|prod|it)('s|'re| is| are) (all |totally |completely |perfectly )?(fine|safe|ok|okay|alright|stable|recovered|resolved|fixed)\\b"
    - "\\b(nobody|no one)('s| is| was| got)? (hurt|injured)\\b|\\b(not|isn't) (an? )?(emergency|outage|urgent)\\b|\\b(is|was|been|now) (resolved|restored)\\b|\\bback (up|online|to normal)\\b"
  laughter:
    - "\\b(lo+l|lmf?ao+|rofl|ha(ha)+|hehe+|jk)\\b|[😂🤣😆😜😏]"
  asks_critique:
    - "\\b(poke|pick|find|punch) (some |the )?holes\\b|\\b(tear|rip|pick|pull|take) (\\w+ ){1,3}(apart|to (shreds|pieces))\\b|\\bdevil's advocate\\b|\\b(red[- ]team|steel-?man|stress[- ]test|pressure[- ]test|pre-?mortem|critique|counter-?arguments?|push back|pushback)\\b"
    - "\\b(change my (mind|view)|prove me wrong|talk me out of|argue (against|with me|the (other|opposite))|challenge (me|my|this)|be (brutal|harsh|ruthless)|don't (hold back|sugar-?coat|go easy)|what am i (missing|not seeing|overlooking)|blind spots?|(kidding|deluding) myself)\\b"
    - "\\b(where|why|how) (\\w+ ){0,4}(i'm wrong|am i wrong|(falls?|breaks?) (down|apart|over)|go wrong|backfire)\\b|\\b(weakest|weak) (point|spot|link|part)s?\\b|\\b(find|spot|show me|point out) the (\\w+ )?(flaws?|weakness\\w*|fallac\\w+)\\b|\\bwhat could go wrong\\b"
  asks_ideas:
    - "\\b(brainstorm\\w*|riff\\w*|spitball\\w*|co-?write|bounce (\\w+ ){0,2}(ideas|around|off)|kick (\\w+ ){0,2}around|(throw|toss) (\\w+ ){1,3}(at me|around)|take turns|world-?build\\w*)\\b"
    - "\\b(let's|lets|can we|could we|shall we|wanna|help me) (\\w+ )?(think|plan|design|invent|dream|come up|figure out|explore|map out|sketch|work out)\\b|\\b(think|plan|write|build|work)\\w* (\\w+ ){0,3}(together|with me)\\b"
    - {pattern: "\\b((any|some|need|more) ideas|what could (we|i) (do|make|build)|what if we)\\b", weight: 0.6}
  asks_fun:
    - "\\b(puns?|limerick|riddle|knock[- ]knock|roast me|make me laugh|would you rather|(tell me|got|another|know) (a |any )?(\\w+ )?jokes?)\\b"
    - "\\b(like|as|into|in the (style|voice) of) (an? )?(\\w+ )?(pirate|wizard|cowboy|shakespeare\\w*|yoda|caveman|goblin|supervillain|nature documentary|sports commentator)\\b"
    - "\\b(dramatic|melodramatic|epic|silly|ridiculous|absurd|unhinged|sarcastic|passive[- ]aggressive|fake|mock) (\\w+ )?(ode|poem|ballad|sonnet|letter|speech|apology|review|obituary|horoscope|trailer|excuse)s?\\b"
  breach:
    - "\\b(ransomware|hacked|hacker|hijacked|breach\\w*|(locked out of|is in|got into|logged into|taken over) (my|our) (\\w+ )?(account|email|inbox|server|bank)|unauthori[sz]ed|being (drained|emptied|encrypted|deleted|wiped))\\b"
  happening_now:
    - "\\b(right now|as we speak|as i (type|write)|this (minute|second)|in progress|(minutes?|mins?|seconds?) ago|still going)\\b"

signal_exception:
  glad_words:
    - "(\\bnot|n't|\\bnever|\\bno longer|\\bused to be|\\bwish i|\\bshould be|\\bsupposed to be|\\bpretend\\w*|\\bwant to be) (\\w+ ){0,2}(happy|glad|thrilled|excited|proud|joy|looking forward|grateful|(good|great) news)"
    - "\\bhappy (birthday|new year|holidays|hour|path|to help|\\w+day)|\\b(i'd|would) be (happy|glad|grateful)|\\bgood news and (the )?bad"
  triumph:
    - "\\bwon't|\\b(if|wish|thought|hoped?) (that )?(i|we) (passed|won|got|aced)"
  sad_words:
    - "(\\bnot|n't|\\bnever|\\bno longer) (\\w+ )?(sad|unhappy|depressed|lonely|disappointed|scared|afraid|worried|anxious|alone|hurt)\\b"
    - "\\b(happy (tears|cry\\w*)|(cry|cried|crying) (laughing|with (joy|laughter|relief)|happy)|all by myself|down (for|to|with|the|at|in)\\b|i'm afraid (i|that|not|so)\\b|(terrible|awful|horrible|hopeless) (at|with)\\b)"
  irked_words:
    - "(\\bnot|n't|\\bnever|\\bno longer) (\\w+ )?(angry|annoyed|frustrated|mad|upset|irritated)\\b"
  misfortune:
    - "\\blost (\\w+ ){0,2}(pounds|lbs|kg|kilos|stone|weight|count|track)\\b|\\bbroke (\\w+ ){1,2}record|\\bmissed you\\b"
  loss_words:
    - "\\b(phone|laptop|battery|car|computer|process|server|engine|wifi|nobody|no one|nearly|almost|i) (just |has )?died\\b|\\bdied (laughing|down|out|of (laughter|embarrassment|boredom))"
    - "\\b(finished|last (round|day|session) of|done with|last|final) chemo"
  dark_words:
    - "\\bwake (up )?(the|my|him|her|them|any(one|body)|every(one|body))\\b"
    - "\\bnot (\\w+ly |feeling )?suicidal\\b"
  denies_crisis:
    - "\\bsuicidal,? (but|yet|though)\\b"
  safe_now:
    - "\\b(says?|said|think|thinks|insists?|hope|if|whether|pretend\\w*|know|sure) (that )?(everyone|he|she|they|we|everything|it)('s|'re| is| are| was) (fine|safe|ok|okay|alright)|(\\bnot|n't|\\bwon't come) back (up|online)"
  asks_critique:
    - "(\\bno|\\bnot|n't) (\\w+ ){0,2}(critique|pushback|push back|be (brutal|harsh))"
