# Uses every key of format 1. Later releases must keep opening it, so never edit it: add another file.
format: 1
name: {en: every key, pl: każdy klucz}
rules: ruleset.yaml
rulings: {own_bell: allowed}
deck: {green-3: 1, green-5: 2, red-1: 8, red-2: 8, blue-0: 1, bell: 1, barwnik: 1, Wild Draw Four: 1}
before:
  - deal: {players: 2, starter: 1}
    table: {top: green-3, rings: [2, 1]}
    actions: [1 draws]
    expect: {hand_sizes: [8, 9], rings: [2, 1]}
table:
  hands: [[green-5, barwnik], [bell, red-1, red-2]]
  draw_pile: [blue-0]
  top: green-3
  play_pile: [green-3]
  rest: play_pile
  turn: 0
  colour: green
  direction: counterclockwise
  winner: null
  rings: [0, 1]
actions:
  - {do: 0 plays barwnik, refused: card.barwnik}
  - {do: 1 draws, refused: true}
  - {type: play, seat: 0, card: barwnik, colour: red}
  - do: 1 catches 0
    gets: [green-5, red-2]
    expect: {hands: [[blue-0, green-5, green-5, red-2], [bell, red-1, red-2]], play_pile: [barwnik]}
  - seat 1 plays bell calling
  - do: {type: ring, seat: 0, target: 0, pitch: high}
expect: {hand_sizes: [5, 2], top: bell, draw_pile_size: 14, play_pile_size: 2, turn: 0, rings: [1, 1], winner: null}
