theorems:
  - id: cards.conserved
    invariant: conservation
    about: [table.conserved, setup.deck, turn.lay, pile.reshuffle]
    text:
      en: No action, penalty or reshuffle makes or loses a copy of any card.
      pl: Przy żadnym działaniu, karze ani tasowaniu kart nie przybywa i nie ubywa.
    always: >-
      (for every card c, count of c in hands + count of c in draw_pile + count of c in play_pile is count of c in deck)
      and size of hands + size of draw_pile + size of play_pile is size of deck

  - id: cards.in_bounds
    invariant: conservation
    about: [table.conserved]
    text:
      en: No hand or pile holds a negative number of a card, and the play pile never has more copies than the deck.
      pl: W żadnej ręce ani w żadnym stosie liczba kopii karty nie jest ujemna, a w stosie gry nie ma ich więcej niż w talii.
    always: >-
      for every card c,
      count of c in draw_pile >= 0 and count of c in play_pile >= 0 and count of c in play_pile <= count of c in deck
      and for every seat s, count of c in hand of s >= 0

  - id: pile.top_stays
    about: [pile.reshuffle, turn.lay]
    text:
      en: There is always a top card, and only a play changes it.
      pl: Na stosie gry zawsze leży jakaś karta, a wierzchnia zmienia się tylko po zagraniu.
    always: size of play_pile >= 1
    steps:
      - {after: [draw, pass, accept, catch, slap, speak, break_rule], then: top is old top}
      - {after: play, then: top is card}

  - id: refusal.changes_nothing
    invariant: conservation
    about: [table.refusal]
    text:
      en: After a refusal, everything is as it was.
      pl: Po niedozwolonym działaniu wszystko jest tak jak przedtem.
    steps:
      - {after: every, outcome: refused, then: unchanged}

  - id: pile.shuffled_when_due
    about: [pile.reshuffle]
    needs: [pile.reshuffle]
    text:
      en: A draw or a penalty leaves the play pile alone, unless the draw pile runs out. Then just the top card stays.
      pl: Ani dobranie, ani kara nie naruszają stosu gry, chyba że skończy się stos doboru. Wtedy zostaje tylko wierzchnia karta.
    steps:
      - after: [draw, accept, catch, slap, speak, break_rule]
        then: >-
          size of play_pile is (
          if size of hands - old size of hands > old size of draw_pile then 1
          else if size of hands - old size of hands is old size of draw_pile and old size of draw_pile > 0
          and reshuffle is when_emptied then 1
          else old size of play_pile)
          and for every card c, count of c in play_pile <= old count of c in play_pile
      - after: play
        given: value of card is zarlok
        then: >-
          size of play_pile is (
          if size of hands - old size of hands >= old size of draw_pile then 1
          else if size of hands - old size of hands + 1 is old size of draw_pile and old size of draw_pile > 0
          and reshuffle is when_emptied then 1
          else old size of play_pile + 1)

  - id: win.one_winner
    invariant: turn_order
    about: [win.first]
    text:
      en: The winner, and nobody else, has an empty hand.
      pl: Bez kart zostaje zwycięzca i nikt poza nim.
    always: for every seat s, (size of hand of s is 0) is (winner is s)

  - id: win.is_final
    invariant: conservation
    about: [win.final]
    text:
      en: After the win no action is accepted and nothing changes.
      pl: Po wygranej żadne działanie nie jest dozwolone i nic się nie zmienia.
    steps:
      - {after: every, outcome: any, given: winner is not nobody, then: not accepted and unchanged}
