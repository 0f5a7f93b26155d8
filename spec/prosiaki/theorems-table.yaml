theorems:
  - id: cards.conserved
    about: [table.conserved, turn.lay, pile.reshuffle]
    text:
      en: No action, penalty or reshuffle makes or loses a copy of any card.
      pl: Żadne działanie, kara ani tasowanie nie tworzy ani nie gubi żadnej karty.
    always: >-
      (for every card c, count of c in hands + count of c in draw_pile + count of c in play_pile is count of c in deck)
      and size of hands + size of draw_pile + size of play_pile is size of deck

  - id: cards.in_bounds
    about: [table.conserved]
    text:
      en: No hand or pile holds a negative number of a card, and the play pile never has more copies than the deck.
      pl: W żadnej ręce ani stosie liczba kopii karty nie jest ujemna, a w stosie gry nie ma ich więcej niż w talii.
    always: >-
      for every card c,
      count of c in draw_pile >= 0 and count of c in play_pile >= 0 and count of c in play_pile <= count of c in deck
      and for every seat s, count of c in hand of s >= 0

  - id: pile.top_stays
    about: [pile.reshuffle, turn.lay]
    text:
      en: There is always a top card, and only a play changes it.
      pl: Wierzchnia karta zawsze istnieje i zmienia ją tylko zagranie.
    always: size of play_pile >= 1
    steps:
      - {after: [draw, pass, accept, catch, slap, speak, break_rule], then: top is old top}
      - {after: play, then: top is card}

  - id: refusal.changes_nothing
    about: [table.refusal]
    text:
      en: After a refusal, everything is as it was.
      pl: Po odrzuceniu wszystko jest tak jak przedtem.
    steps:
      - {after: every, outcome: refused, then: unchanged}

  - id: game.no_deadlock
    about: [turn.draw, pile.exhausted, card.stompek]
    text:
      en: Until someone wins, the mover can go on, or a slap can be reported.
      pl: Dopóki nikt nie wygrał, gracz może wykonać ruch albo można zgłosić klepnięcie.
    always: winner is nobody implies turn may draw or turn may pass or turn may accept or turn may slap

  - id: win.one_winner
    about: [win.first]
    text:
      en: The winner, and nobody else, has an empty hand.
      pl: Pustą rękę ma zwycięzca i nikt poza nim.
    always: for every seat s, (size of hand of s is 0) is (winner is s)

  - id: win.is_final
    about: [win.final]
    text:
      en: After the win no action is accepted and nothing changes.
      pl: Po wygranej żadne działanie nie jest dozwolone i nic się nie zmienia.
    steps:
      - {after: every, outcome: any, given: winner is not nobody, then: not accepted and unchanged}
