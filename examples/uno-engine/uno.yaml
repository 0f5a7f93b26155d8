# Prosiaki with the numbers of uno-engine, so that a check reports only what differs in kind.
extends: prosiaki
constants:
  hand_size: 7
  zarlok_draw: 2
  catch_penalty: 2
