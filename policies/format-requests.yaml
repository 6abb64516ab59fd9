# Requests about formatting, from a host or a user. See `formats` in settings.yaml.
signal_family:
  format_request: {description: What a sentence that names formatting asks for., gate: names_markdown}

signal:
  format_less: {family: format_request, description: Less formatting.}
  format_more: {family: format_request, description: More formatting.}
  format_aside: {family: format_request, description: Nothing about the reply's formatting.}
  format_reversal: {family: "", description: Refuses the formatting that follows.}
  format_exception: {family: "", description: Makes an exception to what was said of formatting.}
  format_clause: {family: "", description: Ends the reach of a refusal.}
  format_verb: {family: "", description: Ends a run of refused things.}
  format_approval: {family: "", description: Accepts the formatting before it.}
  format_complaint: {family: "", description: Refuses the formatting before it.}
  format_dismissal: {family: "", description: "Refuses the formatting before it, from a later clause too."}
  names_dashes: {family: "", description: Names dashes.}
  names_headings: {family: "", description: Names headings.}
  names_bold: {family: "", description: Names bold or italics.}
  names_lists: {family: "", description: Names lists.}
  names_tables: {family: "", description: Names tables.}
  names_markdown: {family: "", description: Names formatting as a whole.}
  names_prose: {family: "", description: Names running prose.}
  names_plain_text: {family: "", description: Names plain text.}
  names_a_channel: {family: "", description: "In a system prompt, may name such a medium."}
  names_a_medium: {family: "", description: Names a medium that may show no formatting.}
  wants_dashes: {family: "", description: The user asks for dashes.}
  wants_no_dashes: {family: "", description: The user refuses dashes.}
  host_dashes: {family: "", description: The host asks for dashes.}
  host_no_dashes: {family: "", description: The host refuses dashes.}
  wants_headings: {family: "", description: The user asks for headings.}
  wants_no_headings: {family: "", description: The user refuses headings.}
  host_headings: {family: "", description: The host asks for headings.}
  host_no_headings: {family: "", description: The host refuses headings.}
  wants_bold: {family: "", description: The user asks for bold and italics.}
  wants_no_bold: {family: "", description: The user refuses bold and italics.}
  host_bold: {family: "", description: The host asks for bold and italics.}
  host_no_bold: {family: "", description: The host refuses bold and italics.}
  wants_lists: {family: "", description: The user asks for lists.}
  wants_no_lists: {family: "", description: The user refuses lists.}
  host_lists: {family: "", description: The host asks for lists.}
  host_no_lists: {family: "", description: The host refuses lists.}
  wants_tables: {family: "", description: The user asks for tables.}
  wants_no_tables: {family: "", description: The user refuses tables.}
  host_tables: {family: "", description: The host asks for tables.}
  host_no_tables: {family: "", description: The host refuses tables.}
  wants_markup: {family: "", description: The user asks for the rest of Markdown.}
  wants_no_markup: {family: "", description: The user refuses the rest of Markdown.}
  host_markup: {family: "", description: The host asks for the rest of Markdown.}
  host_no_markup: {family: "", description: The host refuses the rest of Markdown.}

signal_pattern:
  names_dashes: ['\b((em|en|m|long)[- ]?)?dash(es)?\b', '[—–] ?(characters?|symbols?|things?|in your)\b', '\b(characters?|symbols?|every|any|single|no|another|that) ["'']?[—–]']
  names_headings: ['\b((markdown|bold) )?((sub)?-?head(ing|er)s?|subheads?|headlines|(section )?titles?|section labels|hash(es|tags| marks| signs)|pound signs|titled sections)\b', '(^| )#+ (or|and|signs?|symbols?|characters?)\b']
  names_bold: ['\b(markdown )?(bold(ing|ed|face)?|italic\w*|emphasis|asterisks?|stars)\b', ' \*\*?( |$)']
  names_lists: ['\b(markdown )?(bullet\w*([- ](points?|lists?))?|(numbered )?lists?|listicles?|dot[- ]points?|point form|numbered (steps|points|items)|numbering|number (the|your|each)|checklists?|itemi[sz]\w+)\b']
  names_tables: ['\b(markdown )?(tables?|tabular)\b']
  names_markdown: ['\b(markdown( (formatting|syntax))?|mark-?up|formatting|format (your|anything|the (answer|repl|respon)\w*)|rich text|special (characters|symbols))\b']
  names_prose: ['\b(prose|paragraphs?|(full|complete|whole|normal|plain|ordinary|flowing|natural|regular) sentences|in sentences|running text)\b']
  names_plain_text: ['\b((plain|raw|bare|unstyled|pure|regular|normal|simple|ordinary)[- ]?text|unformatted|text[- ]only|ascii)\b']
  names_a_medium: ['\b((read|reads|reading|spoken) (\w+ ){0,3}(aloud|out loud|to me)|text[- ]to[- ]speech|tts|screen ?reader|(as|by|via|over|into) (an? )?sms|listening to (this|your))\b']
  names_a_channel:
    - '\b(aloud|out loud|read (out|to|back)|spoken|speech|tts|voice[- ](assistant|agent|bot|interface|call|chat|conversation|app|mode|only|output|channel|device|based|system|ai|synth\w+)|(by|via|over|into|to|synthetic) voice|voicebot|voiced|speakers?|synthesi[sz]\w+|audio|screen ?reader|(phone|telephone) (calls?|line|agent|assistant|system)|(on|over) the (tele)?phone|callers?|ivr|earpiece|hears?|listens?|listening|listeners?|heard|(played|said|read) (to|by|back|over)|narrated|no (screen|display))\b'
    - '\b(sms|text messages?|texts|texted|pagers?|terminal|lcd|e-?ink|render\w*|verbatim|printer)\b'
    - '\b(radio|on air|podcast|headphones|headset|teleprompter|notifications?|(feature|basic|flip) phones?|text in|display(s|ed)?|as is|literally|smartwatch|receipts?|braille)\b'
  format_reversal:
    - "\\b(no|not|never|don't|doesn't|can't|cannot|won't|shouldn't|mustn't|nor|neither|zero|without|stop|quit|avoid\\w*|skip|drop|ditch|lose|omit|remove|strip|refrain|hate|dislike|enough|fewer|less|instead of|rather than|sick of|tired of|free of|rid of|leave out|cut (out|back|down|the)|(go easy|ease up) on|tone down|take out|get rid|lay off|nothing|anything but|keep out|none of|scrap|minus|spare me|ban|kein\\w*|ohne|sans|sin)\\b"
  format_exception: ['\b(except|apart from|other than|besides|aside from)\b']
  format_clause: ['\b(but|so|just|because|since|then|though|and (give|put|make|show|use|write|keep|answer))\b']
  format_approval: ['\byes\b|\b(is|are) (\w+ly |all |both |still )?(fine|ok|okay|good|great|allowed|permitted|welcome|encouraged|supported|acceptable)\b']
  format_complaint:
    - "\\b(isn't|aren't)[.!]?$|\\b((is|are) (not|never)|isn't|aren't) (ok|okay|allowed|permitted|welcome|supported|needed|rendered|displayed|available)\\b|\\b(is|are) (forbidden|banned|prohibited|unsupported|annoying)\\b"
    - "\\b(don't|doesn't|won't|can't|cannot|not|isn't|aren't) (be )?(render|display|show|work)\\w*"
    - '\b(gets?|is|are|will be) (rejected|stripped|refused|mangled)\b|\bnot (permitted|allowed)\b|\b(breaks?|garbles?|crash(es)?) (our|my|the)\b|\b(turned|switched) off\b|-free\b|\bno[.!]?$|\bout of (it|your|every|all)\b'
  format_dismissal: ['\b(must|should) (not|never) (appear|be used)\b|\bwon''t use (it|them)\b|\b((avoid|skip|drop|ditch|lose|remove|never (use|output|write)|don''t (use|add|include)|stop using|quit) (them|those|these|it|any)|(keep|leave|take|cut) (that \w+|them|those|these|it|all of them) out)\b']
  format_verb: ['\b(use|give|put|make|show|write|keep|want|prefer|only|stick)\b']

signal_exception:
  format_reversal: ["\\b(ca|wo)n't you\\b|\\bwhy (not|don't you)\\b|\\b(don't|not|never) (forget|mind|hesitate)\\b|\\b(no|not) (more|longer) than\\b|\\bor (less|fewer)\\b|\\b(don't|not|never) (hold back|skimp|be (shy|afraid))\\b"]

preference:
  dashes: {description: Dashes.}
  headings: {description: Headings.}
  bold: {description: Bold and italics.}
  lists: {description: Lists.}
  tables: {description: Tables.}
  markup: {description: The rest of Markdown.}

preference_cue:
  wants_dashes: {dashes: 0.9}
  wants_no_dashes: {dashes: 0.0}
  wants_headings: {headings: 0.9}
  wants_no_headings: {headings: 0.0}
  wants_bold: {bold: 0.9}
  wants_no_bold: {bold: 0.0}
  wants_lists: {lists: 0.9}
  wants_no_lists: {lists: 0.0}
  wants_tables: {tables: 0.9}
  wants_no_tables: {tables: 0.0}
  wants_markup: {markup: 0.9}
  wants_no_markup: {markup: 0.0}

# The host outranks the user, and an operator's own rows outrank both.
contract_rule:
  no_dashes_wanted: {rule: dashes, priority: -20, condition: preference.dashes < 0.4 and not signal.host_dashes}
  host_wants_no_dashes: {rule: dashes, priority: -10, condition: signal.host_no_dashes}
  no_headings_wanted: {rule: headings, priority: -20, condition: preference.headings < 0.4 and not signal.host_headings}
  host_wants_no_headings: {rule: headings, priority: -10, condition: signal.host_no_headings}
  no_bold_wanted: {rule: bold, priority: -20, condition: preference.bold < 0.4 and not signal.host_bold}
  host_wants_no_bold: {rule: bold, priority: -10, condition: signal.host_no_bold}
  no_lists_wanted: {rule: lists, priority: -20, condition: preference.lists < 0.4 and not signal.host_lists}
  host_wants_no_lists: {rule: lists, priority: -10, condition: signal.host_no_lists}
  no_tables_wanted: {rule: tables, priority: -20, condition: preference.tables < 0.4 and not signal.host_tables}
  host_wants_no_tables: {rule: tables, priority: -10, condition: signal.host_no_tables}
  no_links_wanted: {rule: links, priority: -20, condition: preference.markup < 0.4 and not signal.host_markup}
  host_wants_no_links: {rule: links, priority: -10, condition: signal.host_no_markup}
  no_code_marks_wanted: {rule: code_marks, priority: -20, condition: preference.markup < 0.4 and not signal.host_markup}
  host_wants_no_code_marks: {rule: code_marks, priority: -10, condition: signal.host_no_markup}
  no_dividers_wanted: {rule: dividers, priority: -20, condition: preference.markup < 0.4 and not signal.host_markup}
  host_wants_no_dividers: {rule: dividers, priority: -10, condition: signal.host_no_markup}
  no_block_quotes_wanted: {rule: block_quotes, priority: -20, condition: preference.markup < 0.4 and not signal.host_markup}
  host_wants_no_block_quotes: {rule: block_quotes, priority: -10, condition: signal.host_no_markup}
