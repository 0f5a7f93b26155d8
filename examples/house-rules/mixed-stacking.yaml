# A Chrapek and a Żarłok answer each other.
extends: prosiaki

definitions:
  attacking:
    of: {card: card}
    is: value of card is one of chrapek, zarlok
    rule: stack.mixed
    means: {en: The card is a Chrapek or a Żarłok., pl: Karta jest Chrapkiem albo Żarłokiem.}

rules:
  - id: stack.mixed
    text:
      en: A Chrapek and a Żarłok also answer each other, in any colour. The cards owed for the Żarłoki pass on.
      pl: Chrapek i Żarłok podbijają się także nawzajem, w dowolnym kolorze. Karty należne za Żarłoki przechodzą dalej.
    clauses:
      - {extend: matching, with: attack is not none and card is attacking}
      - {extend: answering, with: card is attacking}
      # Left alone, the Chrapek's own rule would make this an attack that costs no cards.
      - action: play
        step: effect
        when: value of card is chrapek and attack is zarlok
        instead_of: stack.chrapek
        then: [set attack to zarlok]
      - {action: [play, deal], step: aftermath, concerns: attack is not none and turn is not defenceless}
    examples:
      - name: {en: a Chrapek passes the cards on, pl: Chrapek przekazuje karty dalej}
        table: {top: green-3, hands: [[green-zarlok, red-1, red-2], [blue-chrapek, red-4, red-5], [blue-0]]}
        actions: [0 plays green-zarlok, 1 plays blue-chrapek, 2 accepts]
        expect: {hand_sizes: [2, 2, 4], turn: 0}
      - name: {en: a Żarłok answers a Chrapek, pl: Żarłok podbija Chrapka}
        table: {top: green-3, hands: [[green-chrapek, red-1, red-2], [blue-zarlok, green-4, red-5], [blue-0]]}
        actions: [0 plays green-chrapek, {do: 1 plays green-4, refused: stack.answer}, 1 plays blue-zarlok, 2 accepts]
        expect: {hand_sizes: [2, 2, 4], turn: 0}

# The inherited count of the chain ends at any other card, and two theorems take the kinds to stay apart.
history:
  chain:
    type: number
    means: {en: The Żarłoki laid since the last attack ended., pl: Żarłoki zagrane od końca poprzedniego ataku.}
    after:
      deal: if value of top is zarlok and attack is not none then 1 else 0
      accept: 0
      play: >-
        if attack is none then 0
        else if value of card is not zarlok then old chain
        else if seat is not old turn and intercepted_zarlok is restarts then 1
        else old chain + 1

remove: [stack.kinds_never_mix]

theorems:
  - id: stack.only_attacks_answer
    about: [stack.mixed]
    text:
      en: While an attack waits, every card laid is a Chrapek or a Żarłok.
      pl: Dopóki trwa atak, każda zagrana karta jest Chrapkiem albo Żarłokiem.
    always: attack is none or top is attacking and attack is one of chrapek, zarlok
    steps:
      - {after: play, given: attack is not none, then: card is attacking}

  - id: stack.chrapek_costs
    about: [stack.chrapek, stack.mixed]
    text:
      en: A chain with no Żarłok in it costs one turn and no card.
      pl: Łańcuch bez Żarłoka kosztuje jedną turę i żadnej karty.
    steps:
      - after: accept
        given: chain is 0
        then: size of hands is old size of hands and seat is followed and not turn may accept
