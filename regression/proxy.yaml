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
