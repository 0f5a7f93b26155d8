# The game that skilluno 1.16.1 plays, by `prosiaki fit`. Delete what you did not mean. Checksum: 5dddbf5d6e1f1b6f
extends: uno

rulings:
  # 2 players, green-2 on top, seat 0 to move, seat 0 holds green-skip green-5 green-9 yellow-7 wild_draw_four: seat
  # 0 plays wild_draw_four naming blue.
  # The engine: seat 1 draws 4, seat 0 to move. Without this: seat 1 keeps the same hand, seat 1 to move.
  unanswerable_attack: automatic
  # 2 players, green-3 on top, seat 0 to move: seat 0 draws (gets red-0).
  # The engine: seat 1 to move. Without this: seat 0 to move.
  unplayable_draw: ends_turn

remove:
  # 2 players, green-2 on top, seat 0 to move, seat 0 holds green-skip green-5 green-9 yellow-7 wild_draw_four: seat
  # 0 plays wild_draw_four naming blue.
  # The engine: seat 1 draws 4, seat 0 to move. Without this: seat 1 keeps the same hand, seat 1 to move.
  - card.challenge
