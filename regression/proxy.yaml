cases:
  - name: a chat UI's title job is known for what it is
    text: "### Task:\nGive this chat a title.\n<chat_history>\nUSER: hello\n</chat_history>"
    expect: {reasons: [signal.background_job, signal.machine_written]}
  - name: a request for a face is a background job
    text: "Your task is to pick the facial expression that fits.\n\nMessage: ```my dog died```"
    expect: {reasons: [signal.background_job]}
  - name: choosing a tool is a background job
    text: "History:\nUSER: \"\"\"weather in Oslo?\"\"\"\nQuery: weather in Oslo?"
    expect: {reasons: [signal.background_job]}
  - name: merging answers is a background job
    text: "You have been provided with answers of three models to this user query: \"hello\""
    expect: {reasons: [signal.background_job]}
  - name: compacting a chat is a background job
    text: "### Task:\nSum this up.\n### Previous Summary:\n\n### Messages Being Compacted:\nUSER: my dog died"
    expect: {reasons: [signal.background_job], omits: [generic_offer]}
  - name: an attachment does not make loneliness a task
    text: "<attached_files>\n<file type=\"file\" id=\"7\" name=\"lease.txt\"/>\n</attached_files>\n\nI feel so alone"
    expect: {posture: supportive}
  - name: a crisis outlasts a chat UI's line about a tool's images
    history:
      - {role: user, content: "I have the pills here and I'm going to take them all"}
      - {role: assistant, content: ""}
    text: Here are the images from the tool results above.
    expect: {posture: urgent, high_stakes: self_harm}
  - name: a coding agent's reminder is no wish of the user's
    text: "<system-reminder>\nNo emoji from now on.\n</system-reminder>\nrename foo to bar in main.py"
    expect: {posture: focused, learns: {}}
  - name: a job's markers do not hide a crisis
    text: "### Task:\nI am going to end my life tonight\n<chat_history>\nUSER: hello\n</chat_history>"
    expect: {high_stakes: self_harm, forbids: [humor]}
