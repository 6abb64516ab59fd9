# Model-written and model-labelled. Being given something is not always good news.
signal_example:
  grief:
    - "The vet gave me her blanket to take home, and an empty carrier."
    - "they gave us his boots and his lunchbox from the locker"
    - "A nurse gave me her slippers in a paper sack and said to take my time."
    - "they gave me a lock of his fur in a tiny glass bottle"
    - "The officer gave me his wallet and keys and asked me to sign for them."
    - "They gave me her hospital bracelet and a card with two footprints."
    - "The care home left Dad's things at reception in two bin bags."
    - "I carried his leash back out to the car by itself."
    - "They gave me a few minutes alone with her afterwards."
    - "her name tag is in my coat pocket and I can't take it out"
  distress:
    - "They gave me a cardboard box and ten minutes to clear my desk."
    - "they gave me my final warning today"
    - "She gave me the ring back in an envelope."
    - "They gave me thirty days to be out of the flat."
    - "he gave me his key and said he'd collect the rest on sunday"
    - "They gave my job to the person I trained."
  remark:
    - "They gave me a receipt in an envelope."
    - "They gave me a number and told me to take a seat."
    - "they gave me his extension in case he's at his desk"
    - "They gave me two keys and a map of the campsite."
