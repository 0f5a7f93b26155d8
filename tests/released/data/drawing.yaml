# The small game with a ruling and a shuffle, so that its vectors have every key that is not a variable of the game.
format: 1
extends: counting.yaml
actions:
  draw: {verb: draws, means: Take a card., steps: [refill, take]}
rulings:
  refill: {text: Is the play pile used again?, values: {always: It is., never: It is not.}}
rules:
  - id: pile.draw
    text: Anyone may draw.
    clauses:
      - {action: draw, allow: yes}
      - {action: draw, step: refill, when: refill is always, then: [shuffle play_pile into draw_pile]}
      - {action: draw, step: take, then: [deal 1 to seat]}
    examples:
      - {table: {top: red-1, rest: play_pile, hands: [[red-1], [red-2]]}, actions: [0 ticks, 0 draws]}
