# The UNO that RLCard means to play.
extends: uno
variants: [must-play, auto-play]
remove: [card.challenge]
