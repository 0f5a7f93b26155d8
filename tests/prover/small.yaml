# A game with a turn, a win and a ruling, and so small that the solver answers at once.
players: [2, 3]
colours: [red, blue]
cards: {1: {}, 2: {}, 3: {}}
deck: {1: 2, 2: 2, 3: 0}
rulings:
  waiting: {text: 'Does waiting cost a card?', values: {free: No., costs: Yes.}}
variables:
  turn: {type: seat, key: turn, required: true, means: Who moves.}
  winner: {type: seat or nobody, key: winner, required: true, loaded: false, final: true, means: Who has won.}
  laid: {type: number, means: The cards laid so far.}
  begun: {type: flag, means: A card has been laid.}
actions:
  put: {verb: puts, means: Lay a card., fields: {card: {type: card}}, steps: [lay, look]}
  wait: {verb: waits, means: Lay none.}
deal: {means: Start a game., steps: [hands, turn_up]}
over: winner is not nobody
rules:
  - id: small.deal
    text: Each player is dealt two cards.
    clauses:
      - {action: deal, step: hands, then: [deal 2 to everyone, set turn to seat]}
      - {action: deal, step: turn_up, then: [turn up a card]}
  - id: small.turn
    text: Players move in turn until one has won.
    clauses:
      - {action: every, allow: seat is turn and winner is nobody}
      - {action: put, step: look, then: [set turn to left of seat]}
      - {action: wait, then: [set turn to left of seat]}
  - id: small.put
    text: The mover may lay any card.
    clauses:
      - {action: put, require: seat holds card}
      - {action: put, step: lay, then: [lay card from seat, add 1 to laid, set begun to yes]}
  - id: small.win
    text: The first with no cards wins.
    clauses:
      - {action: put, step: look, when: size of hand of seat is 0, then: [set winner to seat]}
