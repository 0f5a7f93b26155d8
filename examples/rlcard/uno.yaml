# The game that rlcard-uno 1.2.0 plays, by `prosiaki fit`. Delete what you did not mean. Checksum: 9e0a5a55e8b0365a
extends: uno

rulings:
  # 2 players, green-reverse on top, 2 cards to draw and 80 under the top, seat 0 to move, seat 0 holds green-3
  # green-reverse green-2 yellow-2: seat 0 plays green-reverse.
  # The engine: seat 1 to move. Without this: seat 0 to move.
  reverse_for_two: passes
  # 2 players, red-draw_two on top, 1 card to draw and 101 under the top, seat 1 to move: seat 1 draws (gets
  # yellow-6).
  # The engine: seat 0 to move. Without this: seat 1 to move.
  unplayable_draw: ends_turn

variants:
  # 2 players, green-6 on top, direction counterclockwise, seat 0 to move: seat 0 draws.
  # The engine: seat 0 keeps the same hand, seat 1 to move. Without this: seat 0 draws 1, seat 0 to move.
  - auto-play
  # 2 players, green-6 on top, seat 0 to move, seat 0 holds green-0 yellow-1 yellow-1: seat 0 draws.
  # The engine: refused. Without this: accepted.
  - must-play

remove:
  # 2 players, wild on top, colour blue, seat 0 to move: seat 0 plays wild_draw_four naming red calling.
  # The engine: seat 1 draws 4, seat 0 to move. Without this: seat 1 keeps the same hand, seat 1 to move.
  - card.challenge
