route:
  everything: {priority: -100}

# Chat UIs send prompts of their own. Open WebUI's background jobs and its retrieval prompts both open with "### Task:",
# but only the jobs quote the chat history.
signal:
  background_job: {family: "", description: A chat UI asks for a title or tags or the like.}
  machine_written: {family: "", description: A program wrote or wrapped the message.}
  wrapper: {family: "", description: "Text that a chat UI puts around the user's own. Only the rest is read."}

signal_pattern:
  background_job:
    - "(?s)^\\s*### task:.*(<chat_history>|### chat history:|<type>)"
    # Open WebUI's other jobs: an emoji for a voice call, merging several models' answers, and choosing a tool.
    - "(?s)^\\s*your task is to [^\\n]*facial expression[^\\n]*\\s+message: ```"
    - "^\\s*you have been provided with [^\\n:]*models[^\\n:]*user query:"
    - "(?s)^\\s*(query: )?history:\\n(user|assistant): \"\"\".*\\nquery: "
  machine_written: ["^\\s*### task:", "<(context|system-reminder|environment_details|tool_result|user_query)>"]
  # Open WebUI's instructions and sources come before the message. Older versions quote the message there too.
  wrapper: ["(?s)^\\s*### task:.*?<context>\\s*<source\\b.*?</source>\\s*</context>(\\s*<user_query>.*?</user_query>)?"]

context_fact:
  background_job: {condition: signal.background_job}
  machine_written: {condition: signal.machine_written}
