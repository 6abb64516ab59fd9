#!/bin/sh
# Scores a few turns, or the one in DEMO_TURN, and repairs a help-desk reply.
set -e
export DEMEANOR_DB="${DEMEANOR_DB:-.venv/demo.db}"

if [ -n "$DEMO_TURN" ]; then
    demeanor score --explain -- "$DEMO_TURN"
else
    demeanor score "the vet called and we have to say goodbye to Biscuit tomorrow"
    demeanor score "I GOT THE JOB"
    demeanor score "pytest hangs after the last test, any idea why?"
fi

turn="my dog died this morning"
reply="Thank you for reaching out! I'm so sorry about your dog. Mornings will feel very quiet for a while. 😢 Would you like some tips on coping with pet loss? Let me know if there's anything else I can help with!"
printf '\nUser:  %s\nModel: %s\n\n' "$turn" "$reply"
demeanor check --repair --turn "$turn" "$reply"
