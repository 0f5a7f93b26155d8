# A card of our own, one in each colour.
extends: prosiaki

cards:
  koryto: {name: {en: Koryto (Trough), pl: Koryto}}
deck:
  koryto: 1
constants:
  koryto_draw: 2

rules:
  - id: card.koryto
    card: koryto
    text:
      en: A Koryto feeds the neighbour on its player's right, who draws {koryto_draw|card|cards} at once.
      pl: Koryto karmi sąsiada po prawej stronie zagrywającego, który od razu dobiera {koryto_draw|kartę|karty|kart}.
    clauses:
      - action: play
        step: effect
        when: value of card is koryto
        then: [right of seat takes koryto_draw]
    examples:
      - name: {en: the right neighbour draws two, pl: sąsiad z prawej dobiera dwie karty}
        table: {top: green-3, hands: [[green-koryto, red-1, red-2], [red-4], [blue-0]]}
        actions: [0 plays green-koryto]
        expect: {hand_sizes: [2, 1, 3], turn: 1}
      - name: {en: it has to match like any card, pl: musi pasować jak każda karta}
        table: {top: green-3, hands: [[blue-koryto, red-1, red-2], [red-4]]}
        actions: [{do: 0 plays blue-koryto, refused: turn.match}]

theorems:
  - id: koryto.feeds_the_right
    about: [card.koryto]
    text:
      en: A Koryto gives cards to its player's right neighbour and to nobody else.
      pl: Koryto daje karty sąsiadowi po prawej stronie zagrywającego i nikomu więcej.
    steps:
      - after: play
        given: value of card is koryto
        then: for every seat s, size of hand of s > old size of hand of s implies left of s is seat
