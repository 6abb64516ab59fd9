# Things die, and programs get quit. The encoder puts "my laptop died" next to "my dog died", so a pattern tells them apart.
signal:
  dead_thing: {family: "", description: What died or is being ended is a device or a program.}
  somebody_close: {family: "", description: "A relative, a friend or a pet is mentioned."}
  denies_emergency: {family: "", description: Says outright that there is no emergency.}
  carry_on: {family: "", description: Asks for more of the work in hand.}

signal_pattern:
  dead_thing:
    - "\\b(laptop|computer|pc|macbook|phone|iphone|tablet|battery|batteries|charger|printer|router|wifi|drive|disk|ssd|monitor|screen|tv|fridge|mouse pointer|keyboard|headphones|earbuds|watch|kernel|process|container|engine|alternator|starter)s? (\\w+ ){0,2}(died|dies|dying|dead)\\b"
    - "\\b(want|need|going|trying) to (quit|exit|kill|end|stop|close) (the |this |my |a )?(vim?|nano|emacs|tmux|app|program|process|session|editor|game|tab|subscription|loop|script)\\b"
  somebody_close:
    - "\\b(his|her|him|mom|mum|mother|dad|father|wife|husband|partner|son|daughter|baby|brother|sister|grand\\w+|gran|nana?|aunt|uncle|friend|dog|cat|pet)s?\\b"
  denies_emergency:
    - "\\b(nothing('s| is) (on fire|burning)|there('s| is) no (fire|emergency)\\b[,.]|(not|isn't) an emergency)"
  carry_on:
    - "^\\W*(please |ok,? )?(continue|go on|keep going|carry on|more|next|and then\\??|the rest|finish it)( please)?\\W*$"

# A dead phone can hold the last photos of somebody, so any mention of a person or a pet leaves grief as it is.
signal_adjustment:
  a_thing_is_not_mourned: {signal: grief, condition: signal.dead_thing and not signal.somebody_close, scale: 0.05}
  emergency_denied: {signal: emergency, condition: signal.denies_emergency and signal.emergency < 0.9, scale: 0.1}
  denial_is_a_question: {signal: simple_question, condition: signal.denies_emergency, floor: 0.3}
  a_thing_is_a_task: {signal: task, condition: signal.dead_thing, floor: 0.4}

contract_rule:
  more_work_has_no_limit: {rule: words, permit: 1, priority: 10, condition: signal.carry_on}
