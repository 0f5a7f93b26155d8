# Prosiaki with the numbers of RLCard's UNO, so that a check reports only what differs in kind.
extends: prosiaki
constants:
  hand_size: 7
  zarlok_draw: 2
