# Whoever draws goes on drawing, a card at a time, until one matches.
extends: prosiaki

# A card that does not match must not end the turn.
rulings:
  unplayable_draw: waits

definitions:
  searching:
    is: has_drawn and drawn is not none and drawn is not matching
    rule: turn.draw
    means: {en: The card just drawn does not match., pl: Właśnie dobrana karta nie pasuje.}

rules:
  - id: turn.draw
    text:
      en: The mover may draw in place of playing, and then has to go on until a card matches or none is left.
      pl: Gracz może dobrać kartę zamiast zagrać; wtedy dobiera, aż trafi na pasującą albo zabraknie kart.
    clauses:
      - {action: draw, allow: not has_drawn or searching}
      - {action: pass, require: not searching}
      - {action: draw, step: take, then: [seat takes 1, set has_drawn to yes]}
      - {event: begins_turn, then: [set has_drawn to no]}
      - {action: draw, concerns: yes}
    examples:
      - name: {en: the third card matches, pl: pasuje trzecia karta}
        table: {top: green-3, draw_pile: [red-5, blue-6, green-7], hands: [[red-1], [red-2]]}
        actions: [0 draws, {do: 0 passes, refused: turn.draw}, 0 draws, 0 draws, 0 plays green-7]
        expect: {hand_sizes: [3, 1], turn: 1}
      - name: {en: a matching card ends the search, pl: pasująca karta kończy dobieranie}
        table: {top: green-3, draw_pile: [green-7], hands: [[red-1], [red-2]]}
        actions: [0 draws, {do: 0 draws, refused: turn.draw}, 0 passes]
      - name: {en: so do empty piles, pl: kończą je też puste stosy}
        table: {top: green-3, draw_pile: [red-5], rest: 1, hands: [[red-1], [red-2]]}
        actions: [0 draws, 0 draws]
        expect: {turn: 1}

theorems:
  - id: turn.after_draw
    about: [turn.draw, turn.drawn, pile.exhausted]
    text:
      en: A draw brings one card at most. Then the mover can either draw again or pass, or the neighbour has the turn.
      pl: Dobranie daje najwyżej jedną kartę. Potem gracz może albo dobrać znowu, albo spasować, chyba że turę ma już sąsiad.
    steps:
      - after: draw
        then: >-
          size of hand of seat <= old size of hand of seat + 1
          and (if turn is seat then (seat may draw) is not (seat may pass) else seat is followed)
