theorems:
  - id: setup.equal_hands
    invariant: conservation
    about: [setup.deal]
    needs: [setup.deal]
    text:
      en: Everyone starts with {hand_size|card|cards}{if zarlok}, but for a starter who has paid for an opening Żarłok{end if}.
      pl: Każdy zaczyna, mając {hand_size|kartę|karty|kart}{if zarlok}, poza rozpoczynającym, który dobrał karę za otwierającego Żarłoka{end if}.
    steps:
      - after: deal
        then: >-
          for every seat s, size of hand of s is hand_size + (
          if s is seat and turn is not seat and value of top is zarlok
          then (if zarlok_draw < size of deck - hand_size * players then zarlok_draw else size of deck - hand_size * players - 1)
          else 0)

  - id: setup.starter_begins
    invariant: turn_order
    about: [setup.starter]
    needs: [setup.starter]
    text:
      en: The starter has the first turn and play runs clockwise, unless the opening card takes effect.
      pl: Pierwszą turę ma rozpoczynający, a gra toczy się zgodnie z ruchem wskazówek zegara, chyba że zadziała karta odkryta na początku.
    steps:
      - after: deal
        then: >-
          (turn is seat or opener_effect is applies and value of top is one of chrapek, zarlok and seat is followed)
          and (direction is clockwise or opener_effect is applies and value of top is baleryna)

  - id: setup.opening_card
    invariant: stacking
    about: [setup.opener]
    needs: [setup.opener, stack.chrapek, stack.zarlok]
    text:
      en: The opening card gives its colour, and does no more than the rulings say. With no colour, any card goes on it.
      pl: Karta odkryta na początku wyznacza kolor, a poza tym działa tylko tak, jak mówią rozstrzygnięcia. Gdy nie ma koloru, pasuje do niej każda karta.
    steps:
      - after: deal
        then: >-
          colour is colour of top
          and (opener is any or value of top is not one of zarlok, chrapek, baleryna, milczek, stompek, bystrzak, barwnik)
          and (opener_effect is applies and value of top is baleryna implies direction is counterclockwise)
          and if opener_effect is none or value of top is not one of zarlok, chrapek then turn is seat and not seat may accept
          else if turn is seat then seat may accept
          and (unanswerable_attack is waits or opening_victim is waits or for some card c in hand of seat, seat may play c)
          else unanswerable_attack is automatic and opening_victim is gives_in
          and (value of top is zarlok or not for some card c in hand of seat, value of c is chrapek)
      - after: play
        outcome: any
        then: >-
          accepted or not old
          (colour is none and seat may draw and not has_drawn and seat holds card and colour of card is not none)
      - {after: deal, then: turn may accept or turn may draw}
