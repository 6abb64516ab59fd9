route:
  everything: {priority: -100}

# Chat UIs and coding agents put text of their own into a conversation, and send prompts of their own.
signal:
  background_job: {family: "", description: A chat UI asks for a title or tags or the like.}
  host_job: {family: "", description: The system message of a chat UI's background job.}
  quoted_chat: {family: "", description: The part of a background job that quotes the conversation.}
  machine_written: {family: "", description: A program wrote or wrapped the message.}
  wrapper: {family: "", description: "Text that a chat UI puts around the user's own. Only the rest is read."}
  client_note: {family: "", description: "A client's own text in the user's message. It is read only for danger."}
  host_wrapper: {family: "", description: "Text that a chat UI adds to the system message. It is no wish of the host's."}

signal_pattern:
  background_job:
    # Open WebUI's title, tags, follow-ups, search queries and image prompt; autocomplete; compaction; memory review.
    - '(?s)^\s*### task:.*<chat_history>\s*(\w+: .*)?</chat_history>'
    - '(?s)^\s*### task:.*\n### chat history:\s+(user|assistant): '
    - '(?s)^\s*### task:.*</type>\s*<text>.*</text>\s*#+ output:\s*$'
    - '(?s)^\s*### task:.*\n### messages being compacted:\n'
    - '(?s)^\s*review the [^\n]*long-term memory.*\nexisting memories:\n.*\nconversation:\n'
    # An emoji for a voice call, merging several models' answers, and choosing a tool.
    - "(?s)^\\s*your task is to [^\\n]*facial expression[^\\n]*\\s+message: ```"
    - "^\\s*you have been provided with [^\\n:]*models[^\\n:]*user query:"
    - "(?s)^\\s*(query: )?history:\\n(user|assistant): \"\"\".*\\nquery: "
  # On a chat's first turn, only the system message shows that a tool is being chosen.
  host_job: ['(?ms)^available tools: \[.*\nyour task is to choose .*"tool_calls"']
  quoted_chat:
    - '(?s)<chat_history>.*</chat_history>'
    - '(?s)\n### chat history:\s+(user|assistant): .*'
    - '(?s)</type>\s*<text>.*</text>'
    - '(?s)\n(### previous summary|### messages being compacted|existing memories):\n.*'
    - '(?s)\smessage: ```.*```'
    - '(?s)user query: ".*\nresponses from models:.*'
    - '(?s)history:\n(user|assistant): """.*"""'
  machine_written:
    - "^\\s*### task:"
    - "<(context|system-reminder|environment_details|tool_result|user_query)>"
    - '^\[/skills:create\]'
  # Open WebUI puts these before each text part, and joins the parts for Ollama. Older versions quote the message too.
  wrapper:
    - '(?s)<context>\s*<source( id=|>\s*<source_id>).*?</source>\s*</context>'
    - '(?s)</context>\s*<user_query>.*?</user_query>'
    - '<attached_files>(\s*<file [^\n]*/>)+\s*</attached_files>'
  client_note:
    # Open WebUI: retrieval, the code interpreter, a tool's images, a sub-agent's result, a terminal's file, a new skill.
    - '(?s)### task:.*?<context>\s*<source\b.*?</source>\s*</context>'
    - '(?s)#### code interpreter\n.*?analysis for the user\.'
    - &pyodide '(?s)##### pyodide environment\n.*?available files\.'
    - '^here are the images from the tool results above\.( please \w+ them\.)?'
    - '(?s)^\[async subagent complete - .*'
    - '(?s)^# agents\.md\n\n.*'
    - '(?s)^\[/skills:create\].*?\nthe request:\n'
    - '(?s)\n\nthe request is open-ended .*\bcreate_skill\b.*'
    # Coding agents. A block starts a line, so a tag that is named in a sentence stays.
    - '(?ms)^[ \t]*<system[-_]reminder>.*?</system[-_]reminder>'
    - '(?ms)^[ \t]*<environment_(context|details)>.*?</environment_(context|details)>'
    - '(?ms)^[ \t]*<(user_instructions|user_info|attached_files)>.*?</(user_instructions|user_info|attached_files)>'
    - '(?ms)^[ \t]*<(task-notification|turn_aborted|user_shell_command)>.*?</(task-notification|turn_aborted|user_shell_command)>'
    - '(?ms)^[ \t]*<(ide_\w+|local-command-\w+|command-(name|message))>.*?</(ide_\w+|local-command-\w+|command-(name|message))>'
    - '(?m)^[ \t]*<command-args>\s*</command-args>'
    - '(?ms)^# agents\.md instructions\b.*?</instructions>'
    - '(?m)^\[request interrupted by user[^\]\n]*\]'
    - '(?s)^(this session is being continued from|another language model started to solve) .*'
  host_wrapper:
    - '(?s)### task:\s+respond to the user query\b.*?</context>'
    - '(?s)<memory_context>.*?</memory_context>'
    - '(?ms)^\[conversation summary\]\n.*'
    - '(?ms)^<(attached_knowledge|available_skills|available_tools)>$.*?</(attached_knowledge|available_skills|available_tools)>'
    - *pyodide

context_fact:
  background_job: {condition: signal.background_job}
  machine_written: {condition: signal.machine_written}
