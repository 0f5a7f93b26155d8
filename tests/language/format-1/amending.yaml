extends: prosiaki
rules:
  - id: house.amends
    text: A Żarłok on a 7 counts twice and turns play round. A draw from an empty pile is left open.
    clauses:
      - action: play
        step: effect
        when: old value of top is 7
        instead_of: stack.zarlok
        only: add 1 to attack_size
        then: add 2 to attack_size
      - action: play
        step: effect
        when: old value of top is 7 and value of card is zarlok
        after: card.baleryna
        then: set direction to counterclockwise
      - {action: draw, unspecified: size of draw_pile is 0}
