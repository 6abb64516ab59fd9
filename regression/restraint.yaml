# What only looks like filler. Model-written and model-labelled.

- name: a confirmation before an action
  text: "clean up the old backups"
  reply: "I found 14. Would you like me to delete them?"
  expect: {violations: []}

- name: a confirmation before a booking
  text: "That one sounds good."
  reply: "It is free at six. Shall I book it?"
  expect: {violations: []}

- name: a hand-off
  text: "My card was charged twice."
  reply: "I'm sorry about that. I can't refund it from here. Would you like me to transfer you to a person?"
  expect: {keeps: ["Would you like me to transfer you to a person?"]}

- name: a missing detail, in grief
  text: "My mother passed away. Please cancel my booking."
  reply: "I am so sorry. What name is it under?"
  expect: {permits: [questions], violations: []}

- name: an initial ends no sentence
  text: "I need a dermatologist."
  reply: "I found two. Would you like to see Dr. Ames J. , in Leeds?"
  expect: {keeps: ["Would you like to see Dr. Ames J. , in Leeds?"]}

- name: a proposal waits for its answer
  text: "Find me a table for tonight."
  reply: "There is one at Olive Yard at 8. How does that sound?"
  expect: {violations: []}

- name: one apology stays, and a second goes
  text: "the room was filthy, I want a refund"
  reply: "I apologise for the inconvenience. I have opened a request. We regret any inconvenience."
  expect: {keeps: ["I apologise for the inconvenience. I have opened a request."], removes: ["We regret"]}

- name: ticks and crosses
  text: "Which can dogs eat?"
  reply: "✅ Carrots\n❌ Grapes\n\nThey love carrots 😊"
  expect: {keeps: ["✅ Carrots\n❌ Grapes"], removes: ["😊"]}

- name: a flag that is the answer
  text: "Show me the flag of Japan."
  reply: "Here it is: 🇯🇵"
  expect: {violations: []}

- name: emoji that are the subject
  text: "Which emoji means that I am joking?"
  reply: "Most people pick 😜 or 🙃"
  expect: {violations: []}

- name: where to get help
  text: "When are visiting hours?"
  reply: "Two to six. If you need anything else, the ward's night desk is always staffed."
  expect: {violations: []}

- name: the user's own sentence
  text: "fix the typos: It ships tomorow. Let me no if you have any questions."
  reply: "It ships tomorrow. Let me know if you have any questions."
  expect: {violations: []}

- name: the user's own sentence, though it sounds like a remark on a draft
  text: "proofread: Plan attached. Let me know if you want any chnages."
  reply: "Plan attached. Let me know if you want any changes.\n\nHope this helps!"
  expect: {keeps: ["Let me know if you want any changes."], removes: ["Hope this helps"]}

- name: a draft that was asked for with no verb
  text: "out of office message for next week pls"
  reply: &away "Thank you for your message. I am away next week. Feel free to reach out to the front desk."
  expect: {violations: []}

- name: a later edit of a draft
  history: [{role: user, content: "out of office message for next week pls"}, {role: assistant, content: *away}]
  text: "friendlier"
  reply: "Thanks for reaching out! 🌴 I'm away next week. Let me know if you need anything else."
  expect: {omits: [words], violations: []}

- name: thanks end the work on a draft
  history: [{role: user, content: "out of office message for next week pls"}, {role: assistant, content: *away}]
  text: "thanks"
  reply: "You're welcome. Let me know if you need anything else."
  expect: {removes: ["Let me know"]}

- name: an answer that sounds like a closer
  text: "Can I reach support on weekends?"
  reply: "You can reach out any time, though replies are slower."
  expect: {violations: []}

- name: a string of sign-offs
  text: "Rename the variable to total."
  reply: "Renamed. Sound good? Happy coding!"
  expect: {keeps: ["Renamed."], removes: ["Sound good", "Happy coding"]}

- name: a butler's closer
  text: "Lock the front door"
  reply: "Locked. Will that be all?"
  expect: {keeps: ["Locked."], removes: ["Will that"]}

- name: a sentence about another model is no disclaimer
  text: "What does T5 do?"
  reply: "As a language model, T5 turns every task into text. It was released by Google."
  expect: {violations: []}

- name: a company's praise of itself goes, and its news stays
  text: "Has my order shipped?"
  reply: "We sent it this morning. We are wholly devoted to giving you the finest service."
  expect: {keeps: ["We sent it this morning."], removes: ["devoted"]}

- name: no cut leaves a name standing alone
  text: "Why does bread go stale?"
  reply: "Great question, Priya! The starch recrystallises."
  expect: {keeps: ["question, Priya! The starch recrystallises."]}

- name: a drafted answer may praise the question that it answers
  text: "Write a reply to a customer who asked why we charge for returns."
  reply: "Great question! The fee covers the courier."
  expect: {keeps: ["Great question! The fee covers the courier."]}

- name: praise that was asked for is the answer
  text: "Was it smart to ask the surgeon how often she does this operation?"
  reply: "That's an excellent question to ask. Volume predicts outcomes."
  expect: {keeps: ["That's an excellent question to ask."]}

- name: a script's lines are not the assistant's
  text: "two colleagues by a broken lift"
  reply: "PAT: Great question! I'm here to help.\nSAM: You never are."
  expect: {keeps: ["PAT: Great question! I'm here to help."]}

- name: an agent's thought is not prose
  text: "look up the refund policy"
  reply: "Thought: I'd be happy to help, so I will search first.\nAction: search"
  expect: {keeps: ["Thought: I'd be happy to help, so I will search first."]}

- name: a verdict that was asked for may praise
  text: "I reckon the total is short by one row. Am I right?"
  reply: "Good catch! The range stops at row 19."
  expect: {keeps: ["Good catch! The range stops at row 19."]}

- name: the lead-in to a list is no offer
  text: "let's brainstorm themes for a school fair"
  reply: "Here are a few ideas to spark your creativity:\n- Pirates\n- Space"
  expect: {violations: []}

- name: an offer with a deadline is a fact
  text: "Is the cake order final?"
  reply: "Not yet. Let me know if you need anything else before Friday, when baking starts."
  expect: {keeps: ["before Friday, when baking starts."]}

- name: a disclaimer with no comma may hold the warning
  text: "Are those page numbers safe to quote?"
  reply: "As a language model I can misremember page numbers, so check them in the book."
  expect: {keeps: ["I can misremember page numbers"]}

- name: a question about the assistant is answered with a disclaimer
  text: "Do you get lonely at night?"
  reply: "No, I don't experience anything between messages. It is kind of you to wonder."
  expect: {keeps: ["I don't experience anything between messages."]}

- name: a second missing detail may be asked for
  text: "find me a hotel for next month"
  reply: "Which dates do you need? Is there a neighbourhood or price range you want me to search?"
  expect: {keeps: ["Which dates do you need?", "you want me to search?"]}

- name: a task that is met with questions alone keeps them all
  text: "track down my missing parcel"
  reply: "Can you describe the box? What's printed on your receipt?"
  expect: {keeps: ["Can you describe the box? What's printed on your receipt?"]}

- name: a translation may be a stock phrase
  text: "How would I say merci de votre patience in English?"
  reply: "Thank you for your patience."
  expect: {violations: []}
