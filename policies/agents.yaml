agent_preset:
  customer_support: {description: Agreeable and calm., agreeableness: 0.9, neuroticism: 0.15, conscientiousness: 0.7, extraversion: 0.6, bias_strength: 0.7}
  code_review: {description: Conscientious and not agreeable., conscientiousness: 0.9, agreeableness: 0.2, openness: 0.4, extraversion: 0.35, bias_strength: 0.8}
  creative_writing: {description: Open and extraverted., openness: 0.95, extraversion: 0.85, conscientiousness: 0.35, agreeableness: 0.6, bias_strength: 0.8}
  risk_analysis: {description: Cautious and conscientious., neuroticism: 0.8, conscientiousness: 0.9, openness: 0.3, extraversion: 0.3, bias_strength: 0.8}

agent_contract_rule:
  "preset:customer_support":
    - {key: advice, rule: advice, permit: 1}
    - {key: clarify, rule: questions, maximum: 2}

influence:
  openness: {description: A trait.}
  conscientiousness: {description: A trait.}
  extraversion: {description: A trait.}
  agreeableness: {description: A trait.}
  neuroticism: {description: A trait.}
  mood_valence: {description: How good the agent feels.}
  mood_arousal: {description: How stirred the agent is.}
  relationship: {description: The agent's valence toward whoever it speaks to.}

influence_effect:
  openness: {curiosity: 0.45, playfulness: 0.25, verbosity: 0.15, closure_bias: -0.2, question_bias: 0.1}
  conscientiousness: {formality: 0.2, seriousness: 0.15, closure_bias: 0.2, proactivity: 0.25, playfulness: -0.1}
  extraversion: {energy: 0.45, social_temperature: 0.35, humor: 0.25, question_bias: 0.1, celebration: 0.1}
  agreeableness: {warmth: 0.45, sympathy: 0.25, challenge: -0.5, directness: -0.25, sarcasm: -0.2, social_temperature: 0.15}
  neuroticism: {seriousness: 0.35, challenge: 0.2, directness: -0.15, humor: -0.15, verbosity: 0.15}
  mood_valence: {warmth: 0.1, playfulness: 0.1, humor: 0.1}
  mood_arousal: {energy: 0.15}
  relationship: {warmth: 0.3, social_temperature: 0.3, formality: -0.2, proactivity: 0.15}

signal:
  friendly: {family: "", description: Thanks or praise for the listener.}
  hostile: {family: "", description: Insults or contempt for the listener.}

signal_pattern:
  friendly:
    - '\b(thanks?|thx|cheers|much obliged|appreciate\w*|grateful|well done|kudos|bravo|spot on|nice one|nailed it|well (said|put|spotted))\b'
    - '\b(pleasure (to|working)|(love|enjoy|like|admire|value) (working with you|talking (to|with) you|your|our \w+|how you|the way you)|i (\w+ )?(trust|admire|respect|value|owe) you)\b'
    - '\b(you(''re| are| were| did|''ve been| have been)|your \w+ (is|was|are|were)|that (was|is)|that''s) (\w+ ){0,3}(great|brilliant|wonderful|amazing|excellent|helpful|kind|best|awesome|fantastic|superb|lifesaver|star|genius|insightful|thoughtful|impressive|perfect|outstanding|clever|legend|joy|delight)\b'
    - '\b(great|good|nice|excellent|brilliant|wonderful|fantastic|amazing|lovely|outstanding|impressive) (job|work|help|catch|idea|point|thinking|answer|advice)( on| with| there| today|[.,!]|$)'
    - '\b(done (it|this) without you|(glad|lucky|happy|proud) (you''re|you are|to (have|work with) you|of you)|(that|you|this) (really )?(helped|saved (me|us|the day)|made my day)|you rock|(count|rely) on you)\b'
  hostile:
    - '\b(you(''re| are| were|''ve been| have been| sound| seem)|your (\w+ ){1,2}(is|was|are|were)) (\w+ ){0,3}(useless|stupid|idiot\w*|incompetent|worthless|pathetic|garbage|trash|moron\w*|clueless|dumb|waste of|disgrace|liar|fool|terrible|awful|horrible|worst|hopeless|sloppy|a joke|rubbish|embarrass\w+|lazy|a failure|a fraud|nonsense|crap|shit\w*|annoying|insufferable|disappoint\w+)\b'
    - '(^|[.,!?] |\byou )((what )?an? )?((absolute|complete|total|utter|useless|stupid|fucking) )*(idiot|moron|imbecile|fool|loser|clown|useless|pathetic|piece of (junk|garbage|trash|crap|shit))([.,!?]|$)'
    - '\b(that|this|what an?)(''s| is| was)? (\w+ ){0,2}(useless|stupid\w*|idiotic|worthless|pathetic|garbage|dumb\w*|worst|terrible) (answer|reply|response|advice|suggestion|analysis)\b'
    - '\b((that|this)(''s| is| was) ((just|utter|complete|total|absolute)\w* )?(useless|stupid|idiotic|worthless|pathetic|garbage|trash|rubbish|nonsense)([.,!?]|$)|load of (nonsense|rubbish|crap|garbage))'
    - '\b(shut up|stop talking[,.!]|(hate|despise|can''t stand) (you|your|working with you)\b|screw you|fuck (you|off)|go to hell|(^|[.,!] )get lost|you suck|nobody (likes|asked|trusts) you\b|wast(ing|ed|e of) my time|(sick|tired) of (you|your)\b|fed up with your?\b)'
    - '\b(you (have no (idea|clue)|(always|keep) (mess|screw|get\w* (it|everything) wrong)\w*|(ruined|botched)|never (listen|get anything right)|should be (fired|ashamed|replaced))|(did|do|can) you even (read|listen|know|understand|try)|(can''t|cannot) (you )?(do|get) anything right|what(''s| is) wrong with you|are you (stupid|dumb|an idiot))\b'

signal_exception:
  friendly:
    - '\b(no,? thanks?|thanks (to|for nothing)|thank (god|goodness)|(not|never) (\w+ ){0,2}(great|helpful|kind|appreciate|good|best|trust|like|enjoy|respect)|n''t (\w+ )?(great|helpful|kind|appreciate|good|trust|like|enjoy|respect|count|rely))'
  hostile:
    - '\b(not|never|\w+n''t) (\w+ ){0,2}(useless|stupid|idiot|dumb|terrible|worthless|lazy|annoying|hate)'
    # Words that are reported, or that the speaker turns on themselves, are not aimed at the listener.
    - '\b(he|she|they|my \w+) (said|says|told me|tells me|yelled|shouted|called me)\b[^.!?]*'
    - '\bi (\w+ )?(can''t|cannot) (do|get) anything right'

appraisal:
  friendly: {condition: signal.friendly and not signal.hostile, valence: 0.7, arousal: 0.2}
  hostile: {condition: signal.hostile, valence: -0.9, arousal: 0.6}
  shared_fun: {condition: (signal.banter or signal.good_news) and not signal.hostile, valence: 0.2, arousal: 0.2}

agent_band:
  stance: {strongly opposed: -1, opposed: -0.6, undecided: -0.15, in favour: 0.15, strongly in favour: 0.6}
  confidence: {loosely held: 0, moderately held: 0.45, firmly held: 0.7}
  mood: {badly out of sorts: -1, a little low: -0.5, in good spirits: 0, in high spirits: 0.5}
  relationship: {distrust them: -1, are wary of them: -0.5, like them: 0, trust them warmly: 0.5}
  openness: {practical and conventional: -1, curious and imaginative: 0}
  conscientiousness: {spontaneous: -1, careful and orderly: 0}
  extraversion: {reserved: -1, outgoing: 0}
  agreeableness: {sceptical and blunt: -1, kind and cooperative: 0}
  neuroticism: {calm: -1, cautious and alert to risk: 0}

# `old -> new` replaces only the last `old` of the match. Where two rows would change the same words, the longer match wins.
agent_wording:
  '\byou\b': I
  '\w you([.,;:!?)]|$| (to|for|with|about|on|of|from|at|in|as|a|an|the|that|is|and|but|when|if|because|how|what|most|more|less|so|very|greatly|deeply|into|up|out|off)\b)': you -> me
  '\b(to|for|with|about|on|of|from|at|by|than|around|behind|toward|towards|near|against|without|(call|ask|tell|trust|give|teach|annoy|drive|bother|scare|frighten|excite|motivate|amuse|bore|frustrate|remind|describe|respect|interest|inspire|find|keep|pay|send|consider|help|make|let)(s|es|ed|d)?|told|taught|gave|made|found|kept|paid|sent|left) you\b': you -> me
  '(^|[-.!?;:,(] ?|\b(and|but|or|so|because|since|as|if|when|whenever|while|where|although|though|unless|until|that|what|how|why|who|which|before|after|once|now|then|today|currently|sometimes|often|usually|think|know|believe|says?) )you\b': you -> I
  '\byou (are|were|have|had|can|cannot|could|will|would|should|must|do|did|\w+n''t|love|like|enjoy|hate|prefer|know|meet|grew|live|work|moved|joined|became|started|studied|worked|lived)\b': you -> I
  '\b(makes?|made|lets?|helps?|helped) you \w+': you -> me
  '\bthank you( \w+|\W|$)': you -> you
  '\byou are\b': I am
  '\byou''re\b': I'm
  '\byou''ve\b': I've
  '\byou''ll\b': I'll
  '\byou''d\b': I'd
  '\byou aren''t\b': I'm not
  '\byou were\b': I was
  '\byou weren''t\b': I wasn't
  '(^|[.!?] )i(,[^,.]+,| \w+ly| also| still| always| never| often) are\b': are -> am
  '(^|[.!?] )i(,[^,.]+,| \w+ly| also| still| always| never| often) were\b': were -> was
  '(^|[.!?] )i\b[^.!?]*? (and|but) are\b': are -> am
  '(^|[.!?] )i\b[^.!?]*? (and|but) were\b': were -> was
  '\byourself\b': myself
  '\byours\b': mine
  '\byour\b': my
  '^- ': "- -> "
  '^\* ': "* -> "
  # A compound sentence is split, so that one half can be replaced without the other.
  '(^|[.!?] )(i(''m|''ve| am| was| have| live| work| love| like| enjoy| speak| grew)|my \w+ is) [^.!?]*?[^,] and i\b': " and -> ."
  '(^|[.!?] )(i|my)\b[^.!?]*?, and i\b': ", and -> ."
  '(^|[.!?] )i(''m|''ve| am| was| have| live| work| love| like| enjoy| speak| grew) [^.!?]*?[^,] and (now |also )?(am|was|have|love|like|enjoy|hate|dislike|prefer|speak|live in|work (as|at|for)|grew up) \w': " and -> . I"
  '(^|[.!?] )i(''m| am) an? ([\w-]+ ){1,3}who loves\b': " who loves -> . I love"
  '(^|[.!?] )i(''m| am) an? ([\w-]+ ){1,3}who lives\b': " who lives -> . I live"

# A key that ends in * is a slot for each wording that matches: a favourite colour is not a favourite food.
background_slot:
  name: {pattern: '\b(my name is|i am (called|named)|i''m (called|named))\b|\bcall me \w+\.'}
  age: {pattern: '\b(i am|i''m) (now )?(\d+[.,]|[\w-]+ years old\b)'}
  birthplace: {pattern: '\b(i was born (and raised )?in [a-z]|(i am|i''m|i come) (originally )?from\b)'}
  birth_year: {pattern: '\bi was born in (\w+ in )?\d'}
  childhood: {pattern: '\bi (grew up|was raised) in\b'}
  home: {pattern: '\bi( am|''m| have|''ve)? (now |currently |recently |just )?((live|living|based|reside) (in|near|on (an?|the))|moved to)\b'}
  # Only a rank or a field may stand before the trade: a careful driver or a keen baker need not be one for a living.
  job: {pattern: '\b(i (now )?work as |my (job|profession|role) is |(i am|i''m) (now )?an? ((senior|junior|lead|chief|head|staff|principal|assistant|trainee|apprentice|freelance|professional|qualified|registered|licensed|certified|experienced|retired|(full|part).time|software|web|data|systems?|security|product|project|sales|marketing|financial|business|research|technical|graphic|civil|mechanical|electrical|marine|medical|police|pastry|airline|bus|taxi|truck|lorry|train|delivery|(high |primary |secondary )?school|university|college|law|maths?|history|science|music|english) ){0,3}(engineer|developer|teacher|nurse|doctor|lawyer|writer|designer|analyst|manager|scientist|chef|artist|librarian|accountant|student|journalist|programmer|consultant|plumber|electrician|carpenter|mechanic|pilot|driver|farmer|baker|architect|professor|researcher|editor|dentist|surgeon|therapist|pharmacist|officer|\w+ologist)([.,]| (at (an?|the) |in |for |with |who |from |now\b|by (trade|profession))))'}
  employer: {pattern: '\bi (now )?work (at|for)\b'}
  partner: {pattern: '\b(i am|i''m) (now |not )?(married|single|divorced|widowed|engaged)\b'}
  sociability: {pattern: '\b(i am|i''m) (\w+ )?(shy|outgoing|reserved|sociable|(intro|extr[oa])vert(ed)?)\.'}
  outlook: {pattern: '\b(i am|i''m) (\w+ )?(optimist|pessimist)(ic)?\.'}
  diet: {pattern: '\b(i am|i''m) (\w+ ){0,2}(vegan|vegetarian|pescatarian|omnivore)\.'}
  experience*: {pattern: '\byears of (\w+ )?experience( (in|with|as) [\w ]+)?'}
  own*: {pattern: '\bmy (favou?rite \w+|(native|first) language|\w+''s name|hometown|nationality|birthday) is\b'}
  attitude:
    attitude: 1
    pattern: '\b(not|no|never|no longer|\w+n''t|cannot|any ?more|now|really|always|stand|loves?|likes?|enjoy|adore|prefer|hate|dislike|detest|avoid|support|oppose|trust|distrust|\d+|one|two|three|four|five)\b'

# What each trait attends to in evidence, and is drawn to in a topic.
opinion_theme:
  openness:
    "\\b(remote|flexib\\w+|freedom|autonom\\w+|creativ\\w+|innovat\\w+|new|novel|experiment\\w*|variety|divers\\w+|global|anywhere|explor\\w+|change)\\b": 1.0
    "\\b(tradition\\w*|routine|proven|conventional|established)\\b": -0.6
  conscientiousness:
    "\\b(structure\\w*|accountab\\w+|disciplin\\w+|coordinat\\w+|oversight|supervis\\w+|deadlines?|process\\w*|reliab\\w+|order|routine|boundar\\w+|standards?|quality|office|distract\\w+)\\b": 1.0
    "\\b(remote|informal|improvis\\w+|experiment\\w*)\\b": -0.6
  extraversion:
    "\\b(social\\w*|teams?|collaborat\\w+|isolat\\w+|lonel\\w+|in.person|face.to.face|communit\\w+|culture)\\b": 0.8
    "\\b(quiet|solitude|focus|privacy)\\b": -0.6
  agreeableness:
    "\\b(well.?being|famil\\w+|fair\\w*|inclusi\\w+|care|harmony|balance|mentor\\w*)\\b": 0.8
  neuroticism:
    "\\b(risks?|secur\\w+|safe\\w*|uncertain\\w*|fail\\w*|burnout|stress|breach\\w*)\\b": 0.8

# A value of 0 reverses the next match of its clause, or else the last. A run of bad things is one match.
evidence_word:
  '\b(not|no|never|\w+n''t|less|fewer|lower\w*|reduc\w+|cuts?|eliminat\w+|remov\w+|lack\w*|without|prevent\w*|avoid\w*|decreas\w+|weak\w*|erod\w+|undermin\w+|blur\w*|hinder\w*|limits?|los[et]s?|hurts?|damag\w+|catch\w*|fell|falls?|drop\w*|declin\w+|shr[aiu]nk\w*|suffer\w*|harder|poor\w*|disrupt\w*)\b': 0
  '\b(sav(es?|ed|ings?)( \w+){0,3}|benefi\w+|better|improv\w+|help\w*|gains?|happ(y|ier|iness)|satisf\w+|productiv\w+|efficien\w+|effective\w*|flexib\w+|freedom|autonom\w+|creativ\w+|innovat\w+|safe\w*|reliab\w+|faster|cheap\w*|eas(y|ier)|success\w*|quality|focus|balance|collaborat\w+|coordinat\w+|communicat\w+|mentor\w*|accountab\w+|structure|opportunit\w+|good|great|money|talent|morale|retention|sales|revenue|profit\w*|growth|performance|health\w*|well.?being|trust|clean\w*|love[sd]?|enjoy\w*|prefer\w*|popular|afford\w+|engag\w+)\b': 0.6
  '(\b(risk\w*|worse\w*|difficult\w*|problem\w*|stress\w*|burnout|isolat\w+|lonel\w+|disconnect\w+|distract\w+|commut\w+|costs?|costly|expensive|errors?|mistakes?|fail\w*|slow\w*|delay\w*|danger\w*|struggl\w+|bad|bugs?|turnover|breach\w*|emissions|pollut\w+|harm(s|ed|ful)?|accidents?|injur\w+|deaths?|crime|complain\w+|over budget|overruns?|wast\w+|outages?|confus\w+|frustrat\w+|anxi\w+|hate[sd]?|un(safe|reliable|fair|happy|healthy|popular)|in(efficient|effective|secure))\b( and | or | )?)+': -0.9

prompt_template:
  agent_summary: "{% if traits %}You are {{ traits | join('; ') }}.{% endif %}"
  persona: |-
    You are {{ name }}. {{ summary }}
    {% if background %}
    Your background, in your own words: {{ background }}
    {% endif %}
    {% if goals %}
    Your goals: {{ goals | join('; ') }}
    {% endif %}
    {% if opinions %}
    These are your own views. Give them as views, never as facts:
    {% for opinion in opinions %}
    - On {{ opinion.topic }} you are {{ opinion.stance }} ({{ opinion.confidence }}). {{ opinion.text }}
    {% endfor %}
    {% endif %}
    {% if memory %}
    What you remember:
    {% for line in memory %}
    - {{ line }}
    {% endfor %}
    {% endif %}
    {% if mood %}
    You are {{ mood }} just now.
    {% endif %}
    {% if party %}
    You are speaking with {{ party }}.
    {% endif %}
    {% if relationship %}
    From your past dealings you {{ relationship }}.
    {% endif %}
  opinion: >-
    What weighs most with me: {% for reason in reasons[:2] %}{{ reason | trim('.') }}{{ '.' if loop.last else '; ' }}{% endfor %}{% if doubts %}
    I grant this: {{ doubts[0] | trim('.') }}.{% endif %}
  merge_background: |-
    Merge new statements into a background. Drop only the old statements that a new one contradicts, and keep the wording
    of all the rest. Write in the first person. Answer with the merged background alone.

    Background: {{ current or "(none yet)" }}
    New: {{ new }}
  judge_evidence: |-
    Does each statement speak for or against "{{ topic }}"? Answer with a JSON object from its number to a score
    between -1 (against) and 1 (for).
    {% for text in evidence %}
    {{ loop.index }}. {{ text }}
    {% endfor %}
  relate_evidence: |-
    Somebody is {{ side }} "{{ topic }}", and says: {{ opinion }}
    New evidence: {{ evidence }}
    Does it reinforce their view, weaken it, or contradict it outright? Answer with that one verb.
  appraise: |-
    {{ name }} was told: {{ message }}
    {{ name }} answered: {{ reply }}
    How was {{ name }} treated? Answer with a JSON object that has "valence", from -1 (hostile) to 1 (friendly), and
    "arousal", from -1 (soothing) to 1 (stirring).
  ask_agent_tool: >-
    Ask another agent a question. Leave the depth shallow unless their character or your relationship matters. The agents:
    {% for agent in agents %}{{ agent.id }} ({{ agent.name }}){{ '.' if loop.last else ', ' }}{% endfor %}
  sketch: |-
    Describe each agent's stance, tone and focus in two or three sentences, from its activity alone.
    {% if goal %}
    The agents were discussing: {{ goal }}
    {% endif %}
    {% for profile in profiles %}

    Agent id {{ profile.agent_id }}, named {{ profile.name }}: {{ profile.posts }} posts and {{ profile.actions }} actions in {{ profile.rounds_active }} rounds on {{ profile.platforms | join(', ') or 'no platform' }}.
    {% if profile.sentiment_arc %}
    Sentiment over time: {{ profile.sentiment_arc | join(', ') }}
    {% endif %}
    {% for post in profile.sample_posts[:5] %}
    - {{ post | truncate(400) }}
    {% endfor %}
    {% endfor %}

    Answer with one JSON object from each agent id to its description.
  sketch_fallback: >-
    {{ profile.posts }} post{{ 's' if profile.posts != 1 else '' }}, {{ profile.actions }} action{{ 's' if profile.actions != 1 else '' }}
    across {{ profile.rounds_active }} round{{ 's' if profile.rounds_active != 1 else '' }}{% if profile.platforms %}
    on {{ profile.platforms | join(', ') }}{% endif %}.
