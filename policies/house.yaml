# The rules that `policy replace` and `policy ban` fill. Each command adds the row of `contract_rule` that applies its rule.
style_rule:
  house_words: {kind: term, needs_language: 0, description: Words that the house writes otherwise., instruction: "Do without these words: {{ spans | join(', ') }}"}
  banned_words: {kind: ban, needs_language: 0, description: Words that never reach the reader., instruction: "Do without these words: {{ spans | join(', ') }}"}

style_phrase:
  profanity: [scheiße, scheisse, scheiß, verdammt, verdammte, verdammten, verdammter, verdammtes, arschloch, merde, putain, connard,
              mierda, joder, gilipollas, cazzo, stronzo, merda, caralho, kurwa, блядь, 他妈的]

style_exception:
  profanity: ['\b(crappies?|craps|crapaud\w*|pissarro|pissaladiere|pissenlit\w*|shitake\w*|shittim|damnation|damning|damnum|bastard (file|sword))\b']

directive_line:
  banned_words:
    position: 64
    condition: rule.banned_words
    text: >-
      {% if context.get('banned_words') %}Never write "{{ context.get('banned_words') | join('" or "') }}".{% endif %}
