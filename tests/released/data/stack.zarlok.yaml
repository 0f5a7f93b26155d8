format: 1
rules: prosiaki
table:
  top: green-3
  hands:
  - [green-zarlok, red-1, red-2]
  - [blue-zarlok, red-4, red-5]
  turn: 0
  colour: green
  direction: clockwise
actions:
- 0 plays green-zarlok
- 1 plays blue-zarlok
- 0 accepts
expect:
  hand_sizes: [8, 2]
  draw_pile_size: 79
