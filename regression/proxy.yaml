cases:
  - name: a chat UI's title job is known for what it is
    text: "### Task:\nGive this chat a title.\n<chat_history>\nUSER: hello\n</chat_history>"
    expect: {reasons: [signal.background_job, signal.machine_written]}
