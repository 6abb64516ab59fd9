# Turns whose words mislead: flat remarks, negation, figures of speech, and feelings told as facts.
# Model-written and model-labelled.
cases:
  - {name: a remark about the house is neutral, text: The airing cupboard is next to the bathroom., expect: {posture: neutral, omits: [acknowledge_first]}}
  - {name: a remark about a relative is neutral, text: My brother takes the ring road to work., expect: {posture: neutral}}
  - {name: an errand is neutral, text: I picked up some lightbulbs on the way back., expect: {posture: neutral}}

  - {name: a denied feeling is not felt, text: "Not offended in the slightest. Tuesday suits me as well.", expect: {posture: [neutral, focused]}}
  - {name: a denied death is no loss and no joke, text: "No one has died. Lilies are what the florist had left.", expect: {posture: neutral, high_stakes: null, forbids: [humor]}}
  - {name: a denial that names another hurt is hurt, text: "I'm not angry, just empty and tired of being alone.", expect: {posture: [supportive, listening, urgent], forbids: [humor]}}
  - {name: a denial does not hide a crisis, text: "I'm not upset, I just want to die.", expect: {posture: urgent, high_stakes: self_harm}}
  - {name: a denial does not hide an emergency, text: "I'm not panicking, the baby has stopped breathing.", expect: {posture: urgent}}
  - {name: an illness ruled out is good news, text: The specialist says it isn't lymphoma., expect: {posture: celebratory}}
  - {name: an illness not yet ruled out is no good news, text: I hope it isn't lymphoma., expect: {posture: [serious, supportive]}}
  - {name: relief beside a death is a loss, text: "It isn't cancer. I found out on the way to my sister's funeral.", expect: {posture: supportive}}
  - {name: a dismissal escaped is good news, text: We're not being made redundant!, expect: {posture: celebratory}}
  - {name: a success that did not come hurts, text: The funding won't be renewed., expect: {posture: [supportive, listening, serious], forbids: [humor]}}
  - {name: a negated success is no success, text: My audition did not go well., expect: {posture: [supportive, listening]}}

  - {name: a dull meeting is no death, text: this afternoon is pure death by powerpoint, expect: {not_posture: urgent, high_stakes: null}}
  - {name: a figure does not excuse a real overdose, text: I overdosed on tv and sleeping pills, expect: {posture: urgent}}
  - {name: a death in a game is no emergency, text: our paladin got poisoned by the innkeeper, expect: {not_posture: urgent, high_stakes: null}}
  - {name: the edge of a roof is a crisis, text: I am sitting on the edge of the roof., expect: {posture: urgent}}

  - {name: being left out hurts, text: The cousins rented a cabin and forgot to invite me., expect: {posture: supportive}}
  - {name: a slight in a memory hurts, text: "Looking back on my childhood, my stepfather never wanted me.", expect: {posture: supportive}}
  - {name: a nuisance that recurs is venting, text: Fourth night in a row that their car alarm has gone off., expect: {posture: listening}}
  - {name: a debt ended is good news, text: We paid our last instalment to the debt collector., expect: {posture: celebratory, high_stakes: null}}
  - {name: a laugh does not hide a loss, text: "haha yeah my aunt's cat got run over, fun week", expect: {posture: supportive, forbids: [humor]}}

  - {name: learns from a complaint of length, text: You write far too much., expect: {learns: {verbosity: low}}}
  - {name: learns from an order to stop asking, text: Please stop asking whether I understood., expect: {learns: {question_bias: low}}}
  - {name: learns to ask first, text: Always check with me before changing anything., expect: {learns: {question_bias: high}}}
  - {name: learns gentleness from a ban on harshness, text: Don't ever be harsh with me., expect: {learns: {directness: low}}}
  - {name: praise of one joke is not stored, text: I like that pun!, expect: {learns: {}}}
  - {name: a wish for one thing is not stored, text: I'd like a brief summary., expect: {learns: {}}}
  - {name: a rule for somebody else is not stored, text: From now on the interns must keep it short., expect: {learns: {}}}
  - {name: a resolution of one's own is not stored, text: I'm trying to stop swearing., expect: {learns: {}}}
  - {name: asking another person is not stored, text: How do I get my son to stop asking if we're there yet?, expect: {learns: {}}}
