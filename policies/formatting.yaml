# Punctuation and formatting. All are off until a row of `contract_rule` switches one on.
style_rule:
  dashes: {kind: format, text: dashes, needs_language: 0, description: Em and en dashes., instruction: Use no dashes.}
  headings: {kind: format, text: headings, needs_language: 0, description: Headings., instruction: Use no headings.}
  bold: {kind: format, text: bold, needs_language: 0, description: Bold and italics., instruction: Use no bold or italics.}
  lists: {kind: format, text: lists, needs_language: 0, description: Bulleted and numbered lists., instruction: Write sentences instead of lists.}
  tables: {kind: format, text: tables, needs_language: 0, description: Tables., instruction: Write sentences instead of tables.}
  links: {kind: format, text: links, needs_language: 0, description: The brackets of Markdown links., instruction: Write links as plain addresses.}
  code_marks: {kind: format, text: code_marks, needs_language: 0, description: Backticks round inline code., instruction: Use no backticks in sentences.}
  dividers: {kind: format, text: dividers, needs_language: 0, description: Horizontal rules., instruction: Use no horizontal rules.}
  block_quotes: {kind: format, text: block_quotes, needs_language: 0, description: The marks of block quotations., instruction: Use no block quotations.}

directive_line:
  lists: {position: 65, condition: rule.lists, text: "Write sentences, not lists."}
  headings: {position: 66, condition: rule.headings, text: No headings.}
  bold: {position: 66, condition: rule.bold, text: No bold or italics.}
  tables: {position: 66, condition: rule.tables, text: No tables.}
  dashes: {position: 67, condition: rule.dashes, text: Use commas instead of dashes.}
