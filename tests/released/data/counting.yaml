# A game so small that the solver answers at once.
format: 1
players: [2, 2]
colours: [red]
cards: {1: {}, 2: {}}
deck: {1: 3, 2: 3}
constants: {pace: 1}
variables:
  ticks: {type: number, key: ticks, loaded: false, means: The count so far.}
actions:
  tick: {verb: ticks, means: Count on.}
deal: {means: Start a game., steps: [hands, turn_up]}
rules:
  - id: setup.deal
    text: Each player is dealt a card.
    clauses:
      - {action: deal, step: hands, then: [deal 1 to everyone]}
      - {action: deal, step: turn_up, then: [turn up a card]}
  - id: ticks.count
    text: Anyone may count on.
    clauses:
      - {action: tick, allow: yes}
      - {action: tick, then: [add pace to ticks]}
    examples:
      - {table: {top: red-1, hands: [[red-1], [red-2]]}, actions: [0 ticks]}
theorems:
  - {id: ticks.natural, about: [ticks.count], text: The count is never negative., always: ticks >= 0}
