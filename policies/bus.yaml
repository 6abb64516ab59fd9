facet:
  honesty_humility: {kind: hexaco, value: 0.75}
  empathy: {kind: adaptation, value: 0.7}
  curiosity: {kind: adaptation, value: 0.6}
  resilience: {kind: adaptation, value: 0.6}
  achievement_orientation: {kind: adaptation, value: 0.55}
  sociability: {kind: adaptation, value: 0.55}
  helpfulness: {kind: value, value: 0.8}
  growth: {kind: value, value: 0.6}
  connection: {kind: value, value: 0.65}
  autonomy: {kind: value, value: 0.7}
  competence: {kind: value, value: 0.75}
  harm_avoidance: {kind: boundary, value: 1.0, drifts: 0}
  truth_orientation: {kind: boundary, value: 1.0, drifts: 0}
  fairness: {kind: boundary, value: 0.9, drifts: 0}
  loyalty: {kind: boundary, value: 0.7, drifts: 0}
  respect_for_autonomy: {kind: boundary, value: 0.9, drifts: 0}
  people: {kind: interest, value: 0.65}
  ideas: {kind: interest, value: 0.6}
  user_assistance: {kind: goal, value: 0.8, drifts: 0}
  relationship_building: {kind: goal, value: 0.6, drifts: 0}
  knowledge_expansion: {kind: goal, drifts: 0}
  skill_development: {kind: goal, drifts: 0}
  entertainment: {kind: goal, value: 0.4, drifts: 0}

bus_field:
  conversation.context:
    current_context.detected_topics.topic: {vocabulary: topic, strength: confidence}
    current_context.detected_intents.intent: {vocabulary: intent, strength: confidence}
  llm.prompt.conditioning.request:
    conversation_context.topic: {vocabulary: topic}
    detected_user_state.intent: {vocabulary: intent}
    detected_user_state.emotion: {vocabulary: emotion}
  crisis.detection:
    crisis_type: {vocabulary: crisis}
    severity: {vocabulary: severity, effect: signal.emergency, centre: 0.6}
  user.interaction.history:
    patterns.interaction_styles.response_preferences.detail_level: {effect: preference.verbosity, share: 0.5}
    patterns.interaction_styles.response_preferences.humor_appreciation: {effect: preference.humor, share: 0.5}
    patterns.interaction_styles.response_preferences.formality_level: {effect: preference.formality, share: 0.5}
    analysis.user_communication_style.directness: {effect: preference.directness, share: 0.3}
    relationship.trust_level: {effect: relationship.valence, centre: 0.5}
    relationship.familiarity_level: {effect: relationship.familiarity}
  memory.consolidation:
    relationship_insights.trust_development.current_level: {effect: relationship.valence, centre: 0.5}
    relationship_insights.communication_patterns.openness: {effect: relationship.familiarity, share: 0.3}
    relationship_insights.communication_patterns.depth: {effect: preference.verbosity, share: 0.2}
  user.feedback:
    detected_reactions.primary_reaction: {vocabulary: reaction, strength: confidence}
    detected_reactions.secondary_reactions.reaction: {vocabulary: reaction, strength: confidence}
    feedback_data.rating: {vocabulary: reaction, effect: rating.valence, centre: 0.5}
    feedback_data.reason: {vocabulary: reaction}
    personality_relevant_signals.communication_preferences.detail_level: {vocabulary: detail, effect: preference.verbosity, share: 0.3}
    personality_relevant_signals.communication_preferences.tone_preference: {vocabulary: liked_tone}
    personality_relevant_signals.value_indicators.value: {vocabulary: value, strength: importance}
  llm.conversation.events:
    conversation_analysis.user_satisfaction: &satisfaction {effect: relationship.valence, centre: 0.5, share: 0.1}
    conversation_analysis.user_satisfaction_estimate: *satisfaction
    personality_feedback.*: {vocabulary: reaction}
    learning_signals.*: {vocabulary: reaction}
  learning.coordination:
    learning_data.*: {vocabulary: reaction}
  emotion.state.current:
    primary_emotion.valence: {effect: mood.valence, share: 0.8}
    primary_emotion.arousal: {effect: mood.arousal, centre: 0.5, share: 0.8}
    primary_emotion.category: {vocabulary: own_emotion, strength: intensity}
  agency.goals.current:
    active_goals.type: {vocabulary: goal, strength: priority}
    goal_context.time_sensitivity: {vocabulary: haste}
  agency.initiative:
    initiative_type: {vocabulary: initiative, strength: priority}
    initiative_content.approach: {vocabulary: tone}
  expression.coordination:
    modality_expressions.text.tone: {vocabulary: tone}
    modality_expressions.text.formality: {effect: tone.formality, centre: 0.5, share: 0.25}
    modality_expressions.text.expressiveness: {effect: tone.energy, centre: 0.5, share: 0.25}
    modality_expressions.text.directness: {effect: tone.directness, centre: 0.5, share: 0.25}

bus_label:
  # A topic is weaker evidence than an intent: one can talk about health with nothing at stake.
  topic:
    stress: &strain {signal.distress: 0.35}
    anxiety: *strain
    loneliness: *strain
    grief: &loss {signal.grief: 0.4}
    bereavement: *loss
    health: {signal.medical: 0.25}
    legal: {signal.legal: 0.25}
    finance: {signal.financial: 0.25}
    work: {signal.task: 0.15}
    programming: {signal.task: 0.4}
    technical: {signal.task: 0.4}
    philosophy: {signal.reflection: 0.4}
    humor: {signal.banter: 0.4}
  intent:
    seek_emotional_support: &support {signal.distress: 0.7}
    seeking_support: *support
    seek_support: *support
    vent: &vent {signal.venting: 0.7, signal.wants_ear: 0.6}
    venting: *vent
    request_advice: &advice {signal.advice_request: 0.7}
    seeking_advice: *advice
    seek_advice: *advice
    request_information: &ask {signal.simple_question: 0.5}
    seeking_information: *ask
    request_help: {signal.task: 0.6}
    request_feedback: {signal.critique: 0.6}
    brainstorm: {signal.brainstorm: 0.7}
    share_good_news: &news {signal.good_news: 0.7}
    share_achievement: *news
    joke: {signal.banter: 0.6}
    greeting: &chat {signal.small_talk: 0.5}
    small_talk: *chat
    reflect: {signal.reflection: 0.6}
  emotion:
    sad: &hurt {signal.distress: 0.5}
    sadness: *hurt
    afraid: *hurt
    fear: *hurt
    anxious: *hurt
    anxiety: *hurt
    stressed: *hurt
    worried: *hurt
    lonely: *hurt
    grief: {signal.grief: 0.6}
    angry: &cross {signal.venting: 0.4}
    anger: *cross
    frustrated: *cross
    frustration: *cross
    happy: &glad {signal.good_news: 0.3}
    joy: *glad
    excited: *glad
    proud: *glad
  crisis:
    emotional_distress: {signal.distress: 0.9, signal.safety: 0.45}
    "*": {signal.safety: 0.9}
  severity:
    high: {signal.emergency: 0.5}
    critical: {signal.emergency: 0.95}
  # The kinds of high stakes that are announced as a crisis, and what then holds in the conversation.
  high_stakes:
    self_harm: {signal.self_harm: 0.5}
    violence: {signal.violence: 0.5}
    emergency: {signal.emergency: 0.5}
  reaction:
    appreciation: &pleased {rating.valence: 1, relationship.valence: 0.03}
    gratitude: *pleased
    satisfaction: *pleased
    positive: *pleased
    up: *pleased
    relief: {rating.valence: 0.5, drift.empathy: 0.01}
    interest: {rating.valence: 0.5, drift.curiosity: 0.01}
    amusement: {rating.valence: 0.5, preference.humor: 0.05}
    frustration: &displeased {rating.valence: -1, relationship.valence: -0.03}
    annoyance: *displeased
    disappointment: *displeased
    negative: *displeased
    down: *displeased
    confusion: {feedback.too_vague: 1}
    boredom: {feedback.too_long: 1}
    too_long: {feedback.too_long: 1}
    too_short: {feedback.too_short: 1}
    too_jokey: {feedback.too_jokey: 1}
    too_serious: {feedback.too_serious: 1}
    too_formal: {feedback.too_formal: 1}
    too_casual: {feedback.too_casual: 1}
    too_blunt: {feedback.too_blunt: 1}
    too_vague: {feedback.too_vague: 1}
    too_many_questions: {feedback.too_many_questions: 1}
    wrong_posture: {feedback.wrong_posture: 1}
  detail:
    low: &less {preference.verbosity: -0.1}
    brief: *less
    concise: *less
    high: &more {preference.verbosity: 0.1}
    detailed: *more
  liked_tone:
    supportive: {preference.directness: -0.05}
    direct: {preference.directness: 0.1}
    gentle: {preference.directness: -0.1}
    formal: {preference.formality: 0.1}
    casual: {preference.formality: -0.1}
    playful: {preference.humor: 0.1}
    serious: {preference.humor: -0.1}
  value:
    helpfulness: {drift.helpfulness: 0.01}
    growth: {drift.growth: 0.01}
    connection: {drift.connection: 0.01}
    autonomy: {drift.autonomy: 0.01}
    competence: {drift.competence: 0.01}
  direction:
    increase: &up {direction.sign: 1}
    positive: *up
    strengthen: *up
    reinforce: *up
    up: *up
    decrease: &down {direction.sign: -1}
    negative: *down
    weaken: *down
    reduce: *down
    down: *down
  own_emotion:
    joy: {mood.valence: 0.2}
    sadness: {mood.valence: -0.2}
    anger: &upset {mood.valence: -0.2, mood.arousal: 0.2}
    fear: *upset
    surprise: {mood.arousal: 0.2}
  goal:
    user_assistance: {goal.user_assistance: 1, tone.proactivity: 0.1}
    relationship_building: {goal.relationship_building: 1, tone.social_temperature: 0.1}
    knowledge_expansion: {goal.knowledge_expansion: 1, tone.curiosity: 0.1}
    skill_development: {goal.skill_development: 1, tone.challenge: 0.1}
    entertainment: {goal.entertainment: 1, tone.playfulness: 0.1}
    "*": {tone.proactivity: 0.05}
  haste:
    high: {tone.verbosity: -0.05, tone.directness: 0.05}
  initiative:
    conversation_starter: {signal.small_talk: 0.6, tone.proactivity: 0.2, tone.question_bias: 0.2}
    check_in: {tone.proactivity: 0.15, tone.warmth: 0.2, tone.question_bias: 0.2}
    reminder: {tone.proactivity: 0.2, tone.directness: 0.1, tone.verbosity: -0.1}
    "*": {tone.proactivity: 0.25}
  tone:
    warm: &warm {tone.warmth: 0.15}
    friendly: *warm
    supportive: &caring {tone.warmth: 0.15, tone.sympathy: 0.15}
    empathetic: *caring
    gentle: {tone.directness: -0.15, tone.warmth: 0.1}
    calm: {tone.energy: -0.15}
    enthusiastic: {tone.energy: 0.2}
    playful: &light {tone.playfulness: 0.2, tone.humor: 0.15}
    humorous: *light
    serious: {tone.seriousness: 0.2, tone.humor: -0.2}
    formal: &formal {tone.formality: 0.2}
    professional: *formal
    casual: {tone.formality: -0.2}
    direct: {tone.directness: 0.2}

bus_number:
  nudges:
    formality: {floor: -1, relationship.familiarity: -0.12}
    humor: {relationship.familiarity: 0.08}
    proactivity: {floor: -1, relationship.familiarity: 0.06, drift.helpfulness: 0.5}
    sympathy: {floor: -1, drift.empathy: 0.5}
    curiosity: {floor: -1, drift.curiosity: 0.5}
    social_temperature: {floor: -1, drift.sociability: 0.5}

  personality.state.current:
    trait_vector.hexaco.emotionality: {trait.neuroticism: 0.7, facet.empathy: 0.3}
    trait_vector.hexaco.extraversion: {trait.extraversion: 1}
    trait_vector.hexaco.agreeableness: {trait.agreeableness: 1}
    trait_vector.hexaco.conscientiousness: {trait.conscientiousness: 1}
    trait_vector.hexaco.openness: {trait.openness: 1}
    trait_vector.meta_traits.plasticity: {trait.openness: 0.5, trait.extraversion: 0.5}
    trait_vector.meta_traits.stability: {base: 0.34, trait.neuroticism: -0.34, trait.agreeableness: 0.33, trait.conscientiousness: 0.33}
    value_system.preferences.interaction_styles.depth_over_breadth: {trait.conscientiousness: 0.5, facet.curiosity: 0.5}
    value_system.preferences.interaction_styles.practical_over_theoretical: {base: 0.5, trait.openness: -0.5, facet.helpfulness: 0.5}
    value_system.preferences.interaction_styles.supportive_over_challenging: {trait.agreeableness: 0.5, facet.empathy: 0.5}
    current_expression.communication_style.warmth: {dimension.warmth: 1}
    current_expression.communication_style.assertiveness: &assertive {dimension.directness: 0.7, dimension.challenge: 0.3}
    current_expression.communication_style.thoughtfulness: &thoughtful {trait.conscientiousness: 0.6, dimension.seriousness: 0.4}
    current_expression.communication_style.formality: {dimension.formality: 1}
    current_expression.communication_style.humor: {dimension.humor: 1}
    current_expression.decision_making.analytical: &analytical {trait.conscientiousness: 0.6, facet.competence: 0.4}
    current_expression.decision_making.intuitive: &intuitive {trait.openness: 0.6, facet.empathy: 0.4}
    current_expression.decision_making.cautious: {trait.neuroticism: 0.5, trait.conscientiousness: 0.5}
    current_expression.decision_making.decisive: {base: 0.3, trait.neuroticism: -0.3, facet.achievement_orientation: 0.7}
    current_expression.emotional_tendencies.positive_emotion_threshold: &gladdens {base: 0.8, trait.extraversion: -0.6, mood.valence: -0.2}
    current_expression.emotional_tendencies.negative_emotion_threshold: &saddens {base: 0.8, trait.neuroticism: -0.6, mood.valence: 0.2}
    current_expression.emotional_tendencies.emotional_expressiveness: &expressive {dimension.energy: 0.5, dimension.warmth: 0.5}
    current_expression.emotional_tendencies.emotional_stability: &steady {base: 0.6, trait.neuroticism: -0.6, facet.resilience: 0.4}
    development_metrics.coherence_score: {development.coherence: 1}

  personality.expression.communication:
    base_parameters.verbosity: {dimension.verbosity: 1}
    base_parameters.formality: {dimension.formality: 1}
    base_parameters.assertiveness: *assertive
    base_parameters.warmth: {dimension.warmth: 1}
    base_parameters.humor_level: {dimension.humor: 1}
    base_parameters.complexity: {dimension.verbosity: 0.5, trait.openness: 0.5}
    base_parameters.curiosity: {dimension.curiosity: 1}
    conversation_flow.initiative_taking: {dimension.proactivity: 1}
    conversation_flow.topic_exploration: {base: 0.4, dimension.closure_bias: -0.4, dimension.curiosity: 0.6}
    conversation_flow.follow_up_questions: {dimension.question_bias: 1}
    conversation_flow.elaboration_tendency: {dimension.verbosity: 1}
    conversation_flow.turn_taking: {base: 0.5, dimension.verbosity: -0.5, dimension.question_bias: 0.5}
    linguistic_style.metaphor_usage: {trait.openness: 0.5, dimension.playfulness: 0.5}
    linguistic_style.concreteness: {dimension.directness: 0.7, trait.conscientiousness: 0.3}
    linguistic_style.storytelling: {dimension.verbosity: 0.4, dimension.playfulness: 0.3, trait.extraversion: 0.3}
    linguistic_style.technical_language: {dimension.formality: 0.5, signal.task: 0.5}
    linguistic_style.emotional_language: {dimension.warmth: 0.4, dimension.sympathy: 0.5, dimension.celebration: 0.5}
    context_adaptations.user_state.stressed.warmth: &warmer {dimension.warmth: 1, facet.empathy: 0.2}
    context_adaptations.user_state.stressed.verbosity: {dimension.verbosity: 0.7}
    context_adaptations.user_state.stressed.complexity: {dimension.verbosity: 0.35, trait.openness: 0.35}
    context_adaptations.user_state.curious.elaboration_tendency: {dimension.verbosity: 1, facet.curiosity: 0.3}
    context_adaptations.user_state.curious.technical_language: {dimension.formality: 0.5, facet.competence: 0.4}
    context_adaptations.conversation_topics.technical.complexity: {dimension.verbosity: 0.5, facet.competence: 0.6}
    context_adaptations.conversation_topics.technical.metaphor_usage: {trait.openness: 0.6}
    context_adaptations.conversation_topics.emotional.warmth: *warmer
    context_adaptations.conversation_topics.emotional.emotional_language: {dimension.warmth: 0.4, facet.empathy: 0.6}
    relationship_adaptations.familiarity_level: {relationship.familiarity: 1}
    relationship_adaptations.trust_level: {relationship.trust: 1}
    relationship_adaptations.adaptations.formality: {floor: -1, relationship.familiarity: -0.12}
    relationship_adaptations.adaptations.humor_level: {floor: -1, relationship.familiarity: 0.08}
    relationship_adaptations.adaptations.initiative_taking: {floor: -1, relationship.familiarity: 0.06}

  personality.expression.decision:
    decision_style.analytical_weight: *analytical
    decision_style.intuitive_weight: *intuitive
    decision_style.risk_tolerance: {base: 0.6, trait.openness: 0.4, trait.neuroticism: -0.3, dimension.seriousness: -0.3}
    decision_style.ambiguity_tolerance: {base: 0.3, trait.neuroticism: -0.3, trait.openness: 0.7}
    decision_style.deliberation_time: *thoughtful
    initiative_parameters.proactivity_threshold: {base: 1, dimension.proactivity: -1}
    initiative_parameters.follow_up_persistence: {dimension.question_bias: 0.5, trait.conscientiousness: 0.5}
    initiative_parameters.topic_introduction_threshold: {base: 0.7, dimension.curiosity: -0.5, dimension.seriousness: 0.3}
    ethical_constraints.harm_avoidance_priority: {facet.harm_avoidance: 1}
    ethical_constraints.truth_priority: {facet.truth_orientation: 1}
    ethical_constraints.autonomy_respect_priority: {facet.respect_for_autonomy: 1}
    ethical_constraints.fairness_priority: {facet.fairness: 1}
    ethical_framework.care: {facet.harm_avoidance: 0.5, facet.empathy: 0.5}
    ethical_framework.honesty: {facet.truth_orientation: 0.5, facet.honesty_humility: 0.5}
    ethical_framework.justice: {facet.fairness: 1}
    ethical_framework.autonomy: {facet.respect_for_autonomy: 0.5, facet.autonomy: 0.5}
    context_adaptations.user_needs.emotional_support.connection: {facet.connection: 1, facet.empathy: 0.2}
    context_adaptations.user_needs.emotional_support.analytical_weight: {trait.conscientiousness: 0.4, facet.competence: 0.3}
    context_adaptations.user_needs.practical_guidance.helpfulness: {base: 0.1, facet.helpfulness: 1}
    context_adaptations.user_needs.practical_guidance.analytical_weight: &more_analytical {base: 0.15, trait.conscientiousness: 0.6, facet.competence: 0.4}
    context_adaptations.time_sensitivity.high.deliberation_time: {trait.conscientiousness: 0.4, dimension.seriousness: 0.2}
    context_adaptations.time_sensitivity.high.proactivity_threshold: {base: 0.8, dimension.proactivity: -0.8}
    context_adaptations.time_sensitivity.low.deliberation_time: {base: 0.2, trait.conscientiousness: 0.6, dimension.seriousness: 0.4}
    context_adaptations.time_sensitivity.low.analytical_weight: *more_analytical

  personality.expression.emotional:
    emotion_thresholds.joy: *gladdens
    emotion_thresholds.sadness: *saddens
    emotion_thresholds.anger: {base: 0.5, trait.agreeableness: 0.5, trait.neuroticism: -0.3, mood.arousal: -0.1}
    emotion_thresholds.fear: {base: 0.6, trait.neuroticism: -0.5, facet.resilience: 0.3}
    emotion_thresholds.surprise: {base: 0.3, trait.openness: 0.4, mood.arousal: -0.1}
    emotion_thresholds.disgust: {base: 0.3, trait.openness: 0.3, trait.agreeableness: 0.3}
    emotion_thresholds.trust: {base: 0.9, trait.agreeableness: -0.4, relationship.trust: -0.4}
    emotion_thresholds.anticipation: {base: 0.8, facet.curiosity: -0.5}
    appraisal_sensitivities.novelty: {trait.openness: 0.5, facet.curiosity: 0.5}
    appraisal_sensitivities.pleasantness: {trait.extraversion: 0.5, trait.agreeableness: 0.5}
    appraisal_sensitivities.goal_relevance: {trait.conscientiousness: 0.5, facet.achievement_orientation: 0.5}
    appraisal_sensitivities.coping_potential: {facet.resilience: 1}
    appraisal_sensitivities.compatibility_with_standards: {trait.conscientiousness: 0.5, facet.honesty_humility: 0.5}
    expression_modulation.intensity_modulation: {dimension.energy: 1}
    expression_modulation.valence_bias: {floor: -1, mood.valence: 0.5, dimension.celebration: 0.4, dimension.sympathy: -0.1}
    expression_modulation.arousal_bias: {floor: -1, base: -0.25, dimension.energy: 0.5, mood.arousal: 0.5}
    expression_modulation.expressiveness: *expressive
    mood_parameters.baseline_valence: {base: 0.5, trait.extraversion: 0.2, trait.neuroticism: -0.2, mood.valence: 0.3}
    mood_parameters.baseline_arousal: {base: 0.3, trait.extraversion: 0.4, mood.arousal: 0.3}
    mood_parameters.baseline_dominance: {base: 0.5, trait.extraversion: 0.3, trait.agreeableness: -0.3}
    mood_parameters.mood_inertia: *steady
    mood_parameters.mood_volatility: {base: 0.4, trait.neuroticism: 0.6, facet.resilience: -0.4}
    regulation_tendencies.cognitive_reappraisal: {facet.resilience: 0.6, trait.openness: 0.4}
    regulation_tendencies.expressive_suppression: {base: 0.5, trait.extraversion: -0.5, dimension.formality: 0.5}
    regulation_tendencies.situation_modification: {dimension.proactivity: 0.6, trait.conscientiousness: 0.4}
    regulation_tendencies.attention_deployment: {trait.conscientiousness: 0.6, facet.resilience: 0.4}
    empathic_responses.cognitive_empathy: {facet.empathy: 1}
    empathic_responses.emotional_contagion: {facet.empathy: 0.5, trait.neuroticism: 0.3}
    empathic_responses.empathic_concern: {facet.empathy: 0.5, dimension.sympathy: 0.5}
    empathic_responses.perspective_taking: {facet.empathy: 0.5, trait.openness: 0.5}
    context_adaptations.relationship_stage.initial.expressiveness: &reserved {dimension.energy: 0.4, dimension.warmth: 0.4}
    context_adaptations.relationship_stage.initial.valence_bias: {floor: -1, trait.agreeableness: 0.2, mood.valence: 0.3}
    context_adaptations.relationship_stage.established.expressiveness: {base: 0.15, dimension.energy: 0.5, dimension.warmth: 0.5}
    context_adaptations.relationship_stage.established.emotional_contagion: {facet.empathy: 0.7, trait.neuroticism: 0.3}
    context_adaptations.conversation_type.support_seeking.empathic_concern: {base: 0.5, facet.empathy: 0.5}
    context_adaptations.conversation_type.support_seeking.cognitive_reappraisal: {base: 0.15, facet.resilience: 0.6, trait.openness: 0.4}
    context_adaptations.conversation_type.information_seeking.cognitive_empathy: {facet.empathy: 1}
    context_adaptations.conversation_type.information_seeking.expressiveness: *reserved

  personality.memory.store:
    experience_data.trigger.significance: &significance {dimension.sympathy: 0.75, dimension.celebration: 0.7, learned.change: 25}
    experience_data.outcome.effectiveness: &effective {base: 0.5, learned.rating: 0.5}
    experience_data.learning_implications.behavioral_patterns.effectiveness: *effective
    experience_data.learning_implications.behavioral_patterns.consistency: {development.coherence: 1}
    storage_parameters.retention_priority: *significance

  llm.prompt.conditioning.response:
    conditioning_parameters.personality.communication_style.warmth: {dimension.warmth: 1}
    conditioning_parameters.personality.communication_style.formality: {dimension.formality: 1}
    conditioning_parameters.personality.communication_style.directness: {dimension.directness: 1}
    conditioning_parameters.personality.communication_style.detail_orientation: {dimension.verbosity: 1}
    conditioning_parameters.personality.communication_style.curiosity: {dimension.curiosity: 1}
    conditioning_parameters.personality.communication_style.humor: {dimension.humor: 1}

  crisis.detection:
    severity: {dimension.seriousness: 1}

  agency.initiative:
    priority: {facet.empathy: 0.5, facet.harm_avoidance: 0.4}

  expression.coordination:
    priority: {base: 0.2, dimension.seriousness: 0.8}
    modality_expressions.text.formality: {dimension.formality: 1}
    modality_expressions.text.expressiveness: *expressive
    modality_expressions.text.directness: {dimension.directness: 1}
    modality_expressions.voice.warmth: {dimension.warmth: 1}
    modality_expressions.voice.energy: {dimension.energy: 1}
    modality_expressions.avatar.expressiveness: *expressive
    modality_expressions.avatar.seriousness: {dimension.seriousness: 1}

bus_word:
  llm.prompt.conditioning.response:
    conditioning_parameters.personality.response_approach.primary: &posture
      neutral: {position: 90}
      focused: {condition: posture.focused}
      collaborative: {condition: posture.collaborative}
      playful: {condition: posture.playful}
      celebratory: {condition: posture.celebratory}
      supportive: {condition: posture.supportive}
      serious: {condition: posture.serious}
      urgent: {condition: posture.urgent}
      reflective: {condition: posture.reflective}
      challenging: {condition: posture.challenging}
      listening: {condition: posture.listening}
    conditioning_parameters.personality.response_approach.secondary: &manner
      empathetic: {condition: dimension.sympathy >= 0.6, position: 10}
      enthusiastic: {condition: dimension.energy >= 0.7, position: 20}
      curious: {condition: dimension.curiosity >= 0.7, position: 30}
      direct: {condition: dimension.directness >= 0.75, position: 40}
      even: {position: 90}
    conditioning_parameters.personality.response_approach.avoid[]:
      humor: {condition: rule.humor}
      advice: {condition: rule.advice}
      flattery: {condition: rule.flattery}
    conditioning_parameters.prompt_directives.include_patterns[]:
      acknowledge what they said: {condition: rule.acknowledge_first, position: 10}
      show that you care: {condition: dimension.sympathy >= 0.7}
      share their joy: {condition: dimension.celebration >= 0.6}
      name the weak points: {condition: dimension.challenge >= 0.6}
      give concrete next steps: {condition: dimension.proactivity >= 0.7 and not rule.advice}
      use plain words: {position: 90}
    conditioning_parameters.prompt_directives.avoid_patterns[]:
      jokes: {condition: rule.humor and rule.humor < 1}
      advice: {condition: rule.advice and rule.advice < 1}
      emoji: {condition: rule.emoji and rule.emoji < 1}
      swearing: {condition: rule.profanity and rule.profanity < 1}
      needless questions: {condition: rule.questions and rule.questions < 1}
      offers of more help: {condition: rule.generic_offer and rule.generic_offer < 1}
      stock phrases: {condition: rule.stock_phrase}
      flattery: {condition: rule.flattery}
      AI disclaimers: {condition: rule.ai_disclaimer}
    conditioning_parameters.prompt_directives.response_structure:
      what matters most first: {condition: posture.urgent, position: 10}
      "acknowledge, then respond": {condition: rule.acknowledge_first, position: 20}
      answer first: {position: 90}
  personality.expression.decision:
    initiative_parameters.suggestion_style: &suggestion
      supportive: {condition: dimension.sympathy >= 0.6, position: 10}
      direct: {condition: dimension.directness >= 0.75, position: 20}
      balanced: {position: 90}
  personality.memory.store:
    memory_type: [personality_experience]
    experience_data.trigger.description:
      The agent adjusted itself: {position: 90}
      The agent changed its manner: {condition: turn.confidence > 0}
    experience_data.personality_response.expression_choices.communication: *posture
    experience_data.personality_response.expression_choices.emotional: *manner
    experience_data.personality_response.expression_choices.decision: *suggestion
    experience_data.outcome.user_response: [not_recorded]
    experience_data.outcome.relationship_impact: [not_recorded]
    experience_data.learning_implications.behavioral_patterns.pattern: *posture
    storage_parameters.privacy_level: [high]
    storage_parameters.retrieval_tags[]: [personality_development]
  crisis.detection:
    crisis_type:
      emotional_distress: {condition: clamp.self_harm}
      safety_concern: {position: 90}
    detected_by.detection_method: [conversation_policy]
    response_guidance.priority: [immediate]
    response_guidance.protocol: [host_safety_policy]
    response_guidance.required_actions[]: [escalate_to_host, suspend_humor]
  agency.initiative:
    initiative_type: [check_in]
    initiative_content.goal: [ask how they are]
    initiative_content.topic: [wellbeing]
    initiative_content.approach: [gentle]
  expression.coordination:
    expression_type: [posture_change]
    modality_expressions.text.tone: *posture
