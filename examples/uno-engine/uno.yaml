# The game that uno-engine 2.0.3 plays, by `prosiaki fit`. Delete what you did not mean. Checksum: 0e657d0401c895c2
extends: uno

rulings:
  # a deal for 2 players, seat 0 to start, green-2 on top.
  # The engine: the draw pile holds 92 cards. Without this: the draw pile holds 93 cards.
  opener: number
  # 2 players, green-skip on top, scores [0, 6], seat 0 to move: seat 0 plays green-skip.
  # The engine: seat 0 to move. Without this: seat 1 to move.
  unanswerable_attack: automatic

variants:
  # 2 players, yellow-1 on top, scores [2, 19], 3 cards to draw and 0 under the top, seat 0 to move: seat 0 draws
  # (gets green-4); seat 0 plays yellow-5.
  # The engine: accepted. Without this: refused.
  - any-card-after-draw
  # 2 players, wild on top, colour green, direction counterclockwise, scores [3, 498], seat 1 to move, seat 0 holds
  # wild_draw_four, seat 1 holds wild_draw_four wild_draw_four wild_draw_four green-3: seat 1 plays wild_draw_four
  # naming blue calling.
  # The engine: seat 0 draws red-5, green-1, yellow-9 and 1 more. Without this: seat 0 draws green-1, red-4, red-5
  # and 1 more.
  - early-call-penalty
  # 2 players, yellow-reverse on top, direction counterclockwise, 4 cards to draw and 97 under the top, seat 1 to
  # move, seat 0 holds yellow-6 green-8 yellow-skip yellow-5, seat 1 has 2 cards: seat 1 plays yellow-7 (1 card
  # left, no call); seat 0 plays yellow-skip; seat 0 catches 1.
  # The engine: accepted. Without this: refused.
  - long-catch
  # 2 players, green-3 on top, seat 0 to move: seat 0 draws; seat 0 draws.
  # The engine: accepted. Without this: refused.
  - unlimited-draws

remove:
  # 2 players, wild on top, colour green, direction counterclockwise, scores [3, 498], seat 1 to move, seat 1 holds
  # wild_draw_four wild_draw_four wild_draw_four green-3: seat 1 plays wild_draw_four naming blue calling.
  # The engine: seat 0 draws 4, seat 1 to move. Without this: seat 0 keeps the same hand, seat 0 to move.
  - card.challenge
