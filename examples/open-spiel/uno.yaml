# The game that open-spiel 2.0.2 plays, by `prosiaki fit`. Delete what you did not mean. Checksum: 28c5ee2a9adc93d0
extends: uno

# The deck deals to no more.
players: [2, 7]

deck:
  # The engine declares 1 of each colour, not 2.
  1: 1
  # The engine declares 1 of each colour, not 2.
  2: 1
  # The engine declares 1 of each colour, not 2.
  3: 1
  # The engine declares 1 of each colour, not 2.
  4: 1
  # The engine declares 1 of each colour, not 2.
  5: 1
  # The engine declares 1 of each colour, not 2.
  6: 1
  # The engine declares 1 of each colour, not 2.
  7: 1
  # The engine declares 0 of each colour, not 2.
  8: 0
  # The engine declares 1 of each colour, not 2.
  9: 1
  # The engine declares 1 of each colour, not 2.
  draw_two: 1
  # The engine declares 1 of each colour, not 2.
  reverse: 1
  # The engine declares 1 of each colour, not 2.
  skip: 1
  # The engine declares 0, not 4.
  wild_draw_four: 0

rulings:
  # a deal for 2 players, seat 1 to start, green-2 on top: 10 actions, then seat 0 plays red-reverse; seat 1 plays
  # blue-reverse calling (1 card left); seat 0 plays blue-5 calling; seat 1 plays blue-draw_two (0 cards left).
  # The engine: seat 0 keeps the same hand. Without this: seat 0 draws 2.
  last_draw_card: ignored
  # a deal for 2 players, seat 0 to start, green-reverse on top.
  # The engine: seat 0 to move. Without this: seat 1 to move.
  opening_reverse: starter
  # a deal for 2 players, seat 1 to start, yellow-skip on top: 91 actions, then seat 0 plays red-1; seat 1 plays
  # green-1; seat 0 plays green-2; seat 1 draws.
  # The engine: the draw pile holds 42 cards. Without this: the draw pile holds 0 cards.
  reshuffle: when_emptied
  # a deal for 2 players, seat 1 to start, red-reverse on top: seat 1 plays yellow-reverse.
  # The engine: seat 0 to move. Without this: seat 1 to move.
  reverse_for_two: passes

variants:
  # a deal for 2 players, seat 0 to start, yellow-9 on top: seat 0 draws (gets green-skip); seat 0 plays yellow-4.
  # The engine: accepted. Without this: refused.
  - any-card-after-draw
  # a deal for 2 players, seat 1 to start, blue-skip on top.
  # The engine: seat 0 to move. Without this: seat 1 to move.
  - instant-skip

remove:
  # a deal for 2 players, seat 0 to start, yellow-draw_two on top: seat 0 plays blue-draw_two.
  # The engine: accepted. Without this: refused.
  - no-stacking
