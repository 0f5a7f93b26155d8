theorems:
  - id: intercept.only_a_copy
    invariant: turn_order
    about: [intercept.copy]
    needs: [intercept.copy]
    text:
      en: A card laid out of turn is the same as the one under it.
      pl: Karta położona poza kolejnością jest taka sama jak ta pod nią.
    steps:
      - {after: play, given: seat is not turn, then: card is old top}

  - id: intercept.who_and_when
    invariant: turn_order
    about: [intercept.copy, intercept.window]
    needs: [intercept.copy, intercept.window]
    text:
      en: A copy is accepted out of turn exactly when no move has followed the card and another player laid it, rulings apart.
      pl: Kopię wolno położyć poza kolejnością wtedy i tylko wtedy, gdy wierzchnią kartę zagrał ktoś inny i nie było po niej ruchu, o ile rozstrzygnięcia nie stanowią inaczej.
    history:
      last_player:
        type: seat or nobody
        means: {en: Who made the latest play., pl: Kto ostatni zagrał kartę.}
        after: {play: seat}
      last_move_laid:
        type: flag
        means: {en: The latest move was a play., pl: Ostatnim ruchem było zagranie.}
        after: {play: yes, draw: no, accept: no}
    steps:
      - after: play
        outcome: any
        given: seat is not turn and card is top and seat holds card and winner is nobody and not turn may slap
        then: >-
          accepted is (
          (old last_move_laid or intercept_window is while_on_top)
          and (seat is not old last_player or intercept_self is allowed)
          and (value of card is not barwnik or named_colour is not none and intercept_barwnik is allowed))
