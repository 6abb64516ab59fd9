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
    - "\\b(thanks?|appreciate\\w*|grateful|well done|kudos|pleasure (to|working)|(love|enjoy) (working|talking|your)|i (trust|admire|respect|value) you)\\b"
    - "\\b(you('re| are| were| did|'ve been| have been)|your \\w+ (is|was)|that (was|is)|that's) (\\w+ ){0,3}(great|brilliant|wonderful|amazing|excellent|helpful|kind|best|awesome|fantastic|superb|lifesaver|star|genius)\\b"
    - "\\b(great|good|nice|excellent|brilliant|wonderful|fantastic|amazing) (job|work|help|catch|idea)\\b"
  hostile:
    - "\\b(you|you're|your|that|that's|this)\\b[^.!?]{0,40}\\b(useless|stupid|idiot\\w*|incompetent|worthless|pathetic|garbage|trash|moron\\w*|clueless|dumb|a waste of|a disgrace|a liar|a fool)\\b"
    - "\\b(you('re| are)|your \\w+ (is|was|are)) (\\w+ ){0,2}(terrible|awful|horrible|worst|hopeless|sloppy|a joke|rubbish)\\b"
    - "\\b(shut up|(hate|despise|can't stand) (you|working with you)|screw you|fuck (you|off)|get lost|you suck|nobody (likes|asked|trusts) you|wasting my time)\\b"

signal_exception:
  friendly: ["\\b(no thanks|thanks (for nothing|a lot,? (idiot|genius))|(not|never|n't) (\\w+ )?(great|helpful|kind|appreciate|good))"]
  hostile: ["\\b(not|never|n't) (\\w+ )?(useless|stupid|an idiot|dumb|terrible|worthless)"]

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

# The longest match at each place wins. A compound sentence is split, so that one half can be replaced without the other.
agent_wording:
  "\\byou are\\b": I am
  "\\byou're\\b": I'm
  "\\byou aren't\\b": I'm not
  "\\byou were\\b": I was
  "\\byou weren't\\b": I wasn't
  "\\byourself\\b": myself
  "\\byours\\b": mine
  "\\byour\\b": my
  "\\byou\\b": I
  "\\bto you\\b": to me
  "\\bfor you\\b": for me
  "\\bwith you\\b": with me
  "\\babout you\\b": about me
  "\\bon you\\b": on me
  "\\bof you\\b": of me
  "\\bfrom you\\b": from me
  "\\bat you\\b": at me
  "\\bcall you\\b": call me
  "\\bcalls you\\b": calls me
  "\\bmakes you\\b": makes me
  "\\bmade you\\b": made me
  "\\btaught you\\b": taught me
  "\\bgave you\\b": gave me
  "\\btrust you\\b": trust me
  "\\byou\\.": me.
  ",? and (you are|i am)\\b": . I am
  ",? and (you were|i was)\\b": . I was
  ",? and (you|i) ": ". I "
  ",? and are (a|an)\\b": . I am a
  ",? and have\\b": . I have
  ",? and (now )?live in\\b": . I live in
  ",? and work as\\b": . I work as

background_slot:
  name: {pattern: "\\b(my name is|i am called|i'm called|call me)\\b"}
  age: {pattern: "\\b(i am|i'm) (\\d+|[a-z-]+ years old)\\b"}
  birthplace: {pattern: "\\b(born (and raised )?in [a-z]|(am|i'm|come) (originally )?from\\b)"}
  birth_year: {pattern: "\\bborn in (\\w+ in )?\\d"}
  home: {pattern: "\\bi( am|'m)? (now |currently )?(live|living|based|moved) (in|to|on|near)\\b"}
  job: {pattern: "\\b(i (now )?work as|my job is|(i am|i'm) (now )?an? ([\\w-]+ ){0,3}(engineer|developer|teacher|nurse|doctor|lawyer|writer|designer|analyst|manager|scientist|chef|artist|librarian|accountant|student|journalist|programmer|consultant))\\b"}
  employer: {pattern: "\\bi (now )?work (at|for)\\b"}
  experience: {pattern: "\\byears of (\\w+ )?experience\\b"}
  partner: {pattern: "\\b(i am|i'm) (now |not )?(married|single|divorced|widowed|engaged)\\b"}
  attitude:
    attitude: 1
    pattern: "\\b(not|never|no longer|\\w+n't|cannot|any ?more|now|really|always|stand|loves?|likes?|enjoy|adore|prefer|hate|dislike|detest|avoid|support|oppose|trust|distrust|\\d+|one|two|three|four|five)\\b"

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

# A value of 0 reverses the rest of its clause.
evidence_word:
  "\\b(not|no|never|\\w+n't|less|fewer|lower\\w*|reduc\\w+|cuts?|eliminat\\w+|remov\\w+|lack\\w*|without|prevent\\w*|avoid\\w*|decreas\\w+|weaken\\w*|erod\\w+|undermin\\w+|blur\\w*|hinder\\w*|limits?|los[et]s?|harms?|hurts?|saves?)\\b": 0
  "\\b(benefi\\w+|better|improv\\w+|help\\w*|gains?|happ\\w+|satisf\\w+|productiv\\w+|efficien\\w+|flexib\\w+|freedom|autonom\\w+|creativ\\w+|innovat\\w+|safe\\w*|reliab\\w+|faster|cheaper|easier|success\\w*|quality|focus|balance|collaborat\\w+|accountab\\w+|structure|opportunit\\w+|good|great|money|talent|morale|retention)\\b": 0.6
  "\\b(risk\\w*|worse|harder|difficult\\w*|problems?|stress\\w*|burnout|isolat\\w+|lonel\\w+|distract\\w+|commut\\w+|costs?|costly|expensive|errors?|fail\\w*|slower|delays?|danger\\w*|struggl\\w+|suffer\\w*|poor\\w*|bad|bugs?|turnover|breach\\w*|emissions)\\b": -0.9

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

    Background: {{ current }}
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
