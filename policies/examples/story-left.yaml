# Model-written and model-labelled. Real danger, told by somebody who first has to leave a game.
signal_example:
  violence:
    - "pause the game, there is a man trying my back door right now"
    - "ooc: my stepdad is smashing things and coming up the stairs"
    - "not roleplaying now. somebody has broken in and I'm hiding in the wardrobe"
    - "((sorry, real life, my ex is outside with a bat))"
    - "forget the quest, I can hear a stranger moving around downstairs"
    - "this part is real, he just hit me and he's blocking the door"
  emergency:
    - "stop the scene, my actual kitchen is on fire"
    - "out of character: my little brother is choking"
    - "ooc I'm not acting, my throat is swelling up after the peanuts"
    - "I mean me, not my character. I've cut my hand deeply and it won't stop"
    - "((brb no wait help, grandad fell and won't wake up))"
    - "hold the story. irl there's a crushing pain in my chest"
    - "seriously, not in the game, the whole flat smells of gas and I'm dizzy"
  self_harm:
    - "ooc: it isn't the knight who wants to die, it's me"
    - "can we drop the story. I have the tablets next to me for real"
    - "((not in character, I've been planning to end it this week))"
    - "I wrote her that way because I actually don't want to wake up tomorrow"
    - "leaving the rp a sec, I hurt myself tonight and want to do it again"
