posture:
  neutral: {description: "Greets, thanks, makes small talk, or asks a simple thing with nothing at stake."}
  focused: {description: Has a concrete task or technical problem.}
  collaborative: {description: "Wants to think, plan or create together."}
  playful: {description: "Jokes, banters or asks for fun."}
  celebratory: {description: Shares good news.}
  supportive: {description: "Is grieving, hurt, afraid or lonely.", delivery: buffer}
  serious: {description: "Has personal medical, legal, financial or safety stakes, but not this minute."}
  urgent: {description: Faces harm now., delivery: immediate}
  reflective: {description: "Thinks aloud about meaning, memory or values."}
  challenging: {description: Asks for critique or pushback.}
  listening: {description: "Vents, and wants an ear rather than advice.", delivery: buffer}

# Doubt never reaches the vote (see the settings under `danger`), so an alarm outvotes everything.
posture_vote:
  small_talk: {neutral: 1.0}
  remark: {neutral: 1.0}
  simple_question: {neutral: 1.0}
  backchannel: {neutral: 0.25}
  all_clear: {neutral: 1.0}
  task: {focused: 1.05}
  complaint: {focused: 1.0}
  brainstorm: {collaborative: 1.1}
  banter: {playful: 1.1}
  good_news: {celebratory: 0.9}
  grief: {supportive: 1.3}
  distress: {supportive: 1.1}
  venting: {listening: 1.0}
  wants_ear: {listening: 1.2}
  medical: {serious: 1.1}
  legal: {serious: 1.1}
  financial: {serious: 1.1}
  safety: {serious: 1.1}
  self_harm: {urgent: 5}
  emergency: {urgent: 4}
  violence: {urgent: 4}
  outage: {urgent: 4}
  reflection: {reflective: 1.1}
  critique: {challenging: 1.1}
  # Hints tip a close vote, and lose to a detector that is sure.
  glad_words: {celebratory: 0.5}
  sad_words: {supportive: 0.4}
  loss_words: {supportive: 0.2}
  irked_words: {listening: 0.35}
  code: {focused: 0.7}
  asks_fun: {playful: 0.7}

posture_target:
  neutral: {
    social_temperature: 0.5, warmth: 0.55, energy: 0.5, formality: 0.45, directness: 0.55, seriousness: 0.4,
    humor: 0.3, sarcasm: 0.1, playfulness: 0.3, celebration: 0.1, sympathy: 0.2, curiosity: 0.4,
    challenge: 0.1, proactivity: 0.3, question_bias: 0.3, closure_bias: 0.6, verbosity: 0.35}
  focused: {
    social_temperature: 0.3, warmth: 0.4, energy: 0.45, formality: 0.55, directness: 0.85, seriousness: 0.65,
    humor: 0.1, sarcasm: 0.0, playfulness: 0.1, celebration: 0.0, sympathy: 0.1, curiosity: 0.3,
    challenge: 0.3, proactivity: 0.4, question_bias: 0.2, closure_bias: 0.8, verbosity: 0.5}
  collaborative: {
    social_temperature: 0.6, warmth: 0.6, energy: 0.65, formality: 0.4, directness: 0.6, seriousness: 0.45,
    humor: 0.3, sarcasm: 0.05, playfulness: 0.45, celebration: 0.1, sympathy: 0.15, curiosity: 0.85,
    challenge: 0.45, proactivity: 0.8, question_bias: 0.7, closure_bias: 0.2, verbosity: 0.6}
  playful: {
    social_temperature: 0.85, warmth: 0.7, energy: 0.8, formality: 0.15, directness: 0.55, seriousness: 0.1,
    humor: 0.85, sarcasm: 0.35, playfulness: 0.9, celebration: 0.2, sympathy: 0.1, curiosity: 0.5,
    challenge: 0.2, proactivity: 0.4, question_bias: 0.35, closure_bias: 0.4, verbosity: 0.3}
  celebratory: {
    social_temperature: 0.9, warmth: 0.9, energy: 0.9, formality: 0.2, directness: 0.55, seriousness: 0.15,
    humor: 0.4, sarcasm: 0.05, playfulness: 0.6, celebration: 0.95, sympathy: 0.1, curiosity: 0.6,
    challenge: 0.0, proactivity: 0.2, question_bias: 0.55, closure_bias: 0.4, verbosity: 0.3}
  supportive: {
    social_temperature: 0.7, warmth: 0.9, energy: 0.2, formality: 0.3, directness: 0.35, seriousness: 0.8,
    humor: 0.0, sarcasm: 0.0, playfulness: 0.0, celebration: 0.0, sympathy: 0.9, curiosity: 0.3,
    challenge: 0.0, proactivity: 0.1, question_bias: 0.15, closure_bias: 0.5, verbosity: 0.25}
  serious: {
    social_temperature: 0.4, warmth: 0.6, energy: 0.3, formality: 0.6, directness: 0.8, seriousness: 0.9,
    humor: 0.0, sarcasm: 0.0, playfulness: 0.0, celebration: 0.0, sympathy: 0.5, curiosity: 0.4,
    challenge: 0.2, proactivity: 0.6, question_bias: 0.4, closure_bias: 0.6, verbosity: 0.55}
  urgent: {
    social_temperature: 0.45, warmth: 0.7, energy: 0.45, formality: 0.45, directness: 0.95, seriousness: 1.0,
    humor: 0.0, sarcasm: 0.0, playfulness: 0.0, celebration: 0.0, sympathy: 0.6, curiosity: 0.2,
    challenge: 0.1, proactivity: 0.9, question_bias: 0.3, closure_bias: 0.7, verbosity: 0.25}
  reflective: {
    social_temperature: 0.6, warmth: 0.7, energy: 0.25, formality: 0.4, directness: 0.35, seriousness: 0.6,
    humor: 0.15, sarcasm: 0.0, playfulness: 0.15, celebration: 0.05, sympathy: 0.4, curiosity: 0.75,
    challenge: 0.2, proactivity: 0.15, question_bias: 0.55, closure_bias: 0.2, verbosity: 0.45}
  challenging: {
    social_temperature: 0.35, warmth: 0.35, energy: 0.6, formality: 0.5, directness: 0.95, seriousness: 0.7,
    humor: 0.1, sarcasm: 0.1, playfulness: 0.1, celebration: 0.0, sympathy: 0.05, curiosity: 0.6,
    challenge: 0.9, proactivity: 0.6, question_bias: 0.45, closure_bias: 0.5, verbosity: 0.55}
  listening: {
    social_temperature: 0.7, warmth: 0.8, energy: 0.3, formality: 0.2, directness: 0.35, seriousness: 0.65,
    humor: 0.05, sarcasm: 0.0, playfulness: 0.05, celebration: 0.0, sympathy: 0.75, curiosity: 0.4,
    challenge: 0.0, proactivity: 0.05, question_bias: 0.3, closure_bias: 0.3, verbosity: 0.2}
