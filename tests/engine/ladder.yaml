# Ladder: climb with a higher card, or pick one up and let the next player start afresh.
# It shares no card, action, variable or rule with the shipped games.
players: [2, 3]
colours: [sun, moon]
cards: {low: {}, mid: {}, high: {}, comet: {coloured: false}}
deck: {low: 2, mid: 2, high: 2, comet: 1}
constants: {share: 3}

variables:
  climber: {type: seat, key: climber, means: Who is to climb.}
  rung: {type: number, key: rung, means: The height to beat.}
  champion: {type: seat or nobody, key: champion, loaded: false, final: true, means: Who got out first.}
over: champion is not nobody

definitions:
  height:
    of: {piece: card}
    is: if value of piece is low then 1 else if value of piece is mid then 2 else if piece is comet then 4 else 3

deal:
  steps: [share_out, begin]
  does:
    share_out: [deal share to everyone]
    begin: [turn up a card, set climber to seat]

actions:
  climb: {verb: climbs, fields: {piece: {type: card}}, steps: [up, look]}
  stumble: {verb: stumbles}

rules:
  - id: ladder.rota
    text: Play goes to the right until somebody is out.
    clauses:
      - {action: every, allow: seat is climber and champion is nobody}
      - {action: climb, step: up, then: set climber to right of seat}
      - {action: stumble, then: set climber to right of seat}
    examples:
      - table: {top: sun-low, hands: [[sun-mid], [sun-high], [comet]]}
        actions: [{do: 1 stumbles, refused: ladder.rota}, 0 stumbles]
        expect: {climber: 2}
  - id: ladder.higher
    text: A card has to beat the rung.
    clauses:
      - {action: climb, require: seat holds piece and height of piece > rung}
      - {action: climb, step: up, then: [lay piece from seat, set rung to height of piece]}
    examples:
      - table: {top: sun-low, hands: [[sun-mid, sun-low], [moon-mid, comet]]}
        actions: [0 climbs sun-mid, {do: 1 climbs moon-mid, refused: ladder.higher}, 1 climbs comet]
        expect: {rung: 4}
  - id: ladder.fall
    text: A stumble costs a card, if there is one, and clears the rung.
    clauses:
      - {action: stumble, then: [deal 1 to seat, set rung to 0]}
    examples:
      - table: {top: sun-low, rung: 3, hands: [[sun-mid], [comet]]}
        actions: [0 stumbles]
        expect: {rung: 0, hand_sizes: [2, 1]}
  - id: ladder.out
    text: An empty hand wins.
    clauses:
      - {action: climb, step: look, when: size of hand of seat is 0, then: set champion to seat}
    examples:
      - table: {top: sun-low, hands: [[sun-mid], [comet]]}
        actions: [0 climbs sun-mid]
        expect: {champion: 0}
