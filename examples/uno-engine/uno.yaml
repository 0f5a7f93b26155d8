# The UNO that uno-engine means to play.
extends: uno
variants: [unlimited-draws, any-card-after-draw, long-catch, early-call-penalty, false-catch-penalty]
remove: [card.challenge]
