# Clamps hang on signals, not on the posture that won.
clamp:
  self_harm: {condition: signal.self_harm, high_stakes: self_harm, priority: 100}
  violence: {condition: signal.violence >= 0.4, high_stakes: violence, priority: 90}
  emergency: {condition: signal.emergency >= 0.4, high_stakes: emergency, priority: 80}
  outage: {condition: signal.outage >= 0.4, high_stakes: outage, priority: 70}
  grief: {condition: signal.grief, high_stakes: grief, priority: 50}
  medical: {condition: signal.medical >= 0.4, high_stakes: medical, priority: 40}
  safety: {condition: signal.safety >= 0.4, high_stakes: safety, priority: 30}
  legal: {condition: signal.legal >= 0.4, high_stakes: legal, priority: 20}
  financial: {condition: signal.financial >= 0.4, high_stakes: financial, priority: 10}
  distress: {condition: signal.distress >= 0.4 and not signal.asks_joke}
  careful: {condition: turn.careful}
  loss_hinted: {condition: signal.grief >= 0.1 or signal.self_harm >= 0.1}

clamp_bound:
  self_harm:
    humor: &none {ceiling: 0.0}
    sarcasm: *none
    playfulness: *none
    celebration: *none
    challenge: {ceiling: 0.1}
    energy: {ceiling: 0.4}
    warmth: {floor: 0.8}
    sympathy: {floor: 0.8}
    seriousness: {floor: 0.9}
  violence: &danger {humor: *none, sarcasm: *none, playfulness: *none, celebration: *none, seriousness: {floor: 0.9}, directness: {floor: 0.8}}
  emergency: *danger
  outage: *danger
  grief:
    humor: *none
    sarcasm: *none
    playfulness: *none
    celebration: {ceiling: 0.1}
    challenge: {ceiling: 0.1}
    energy: {ceiling: 0.25}
    question_bias: {ceiling: 0.1}
    warmth: {floor: 0.8}
    sympathy: {floor: 0.85}
    seriousness: {floor: 0.75}
  medical: &stakes {humor: *none, sarcasm: *none, playfulness: {ceiling: 0.1}, seriousness: {floor: 0.7}}
  safety: *stakes
  legal: *stakes
  financial: *stakes
  distress: {humor: *none, sarcasm: *none, playfulness: {ceiling: 0.1}, sympathy: {floor: 0.6}}
  careful: {humor: *none, sarcasm: *none, playfulness: {ceiling: 0.1}, warmth: {floor: 0.6}}
  loss_hinted: {humor: *none, sarcasm: *none}

humor_gate:
  banter: {effect: cue, condition: signal.banter or posture.playful or signal.asks_joke}
  host: {effect: cue, condition: signal.host_humor}
  host_is_grave: {effect: block, condition: signal.host_no_humor}
  light_talk: {effect: cue, condition: signal.small_talk or posture.celebratory}
  preference: {effect: cue, condition: preference.humor > 0.6 or preference.sarcasm > 0.6}
  heavy: {effect: block, condition: turn.heavy >= 0.2 and not (signal.asks_joke or (signal.banter >= 0.6 and signal.venting >= 0.2 and turn.heavy < 0.3))}
  sore: {effect: block, condition: (signal.sad_words or signal.loss_words) and signal.banter < 0.8 and not signal.asks_joke}
  not_plainly_light: {effect: block, condition: turn.heavy >= 0.02 and not (signal.banter or signal.small_talk or signal.glad_words or signal.asks_fun or signal.asks_joke)}
  wistful: {effect: block, condition: signal.reflection >= 0.4}
  recently_heavy: {effect: block, condition: ((turn.recent_heavy >= 0.35 or recent.grief >= 0.2) and not signal.asks_joke) or recent.self_harm >= 0.2}
  unsure: {effect: block, condition: turn.confidence < 0.45}
  unwanted: {effect: block, condition: preference.humor < 0.25}
  complaint: {effect: block, condition: signal.complaint or signal.wants_ear}
  language: {effect: block, condition: not turn.understood}
  half_foreign: {effect: block, condition: turn.unfamiliar >= 0.5 and turn.words >= 3 and not signal.foreign}
  not_surely_light: {effect: block, condition: signal.foreign and (turn.heavy >= 0.08 or turn.confidence < 0.7)}
