# The UNO that OpenSpiel's Crazy Eights means to play. It deals 7 cards to two players, which a constant cannot say.
extends: uno
variants: [any-card-after-draw, instant-skip]
constants: {hand_size: 5}
remove: [no-stacking, card.challenge]
