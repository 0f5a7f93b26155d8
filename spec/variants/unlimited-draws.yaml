title:
  en: A player may draw again and again.
  pl: Gracz może dobierać dowolnie wiele razy.
needs: [turn.draw, turn.drawn]

rulings:
  unplayable_draw: waits

rules:
  - id: turn.unlimited_draws
    title: {en: Drawing again, pl: Ponowne dobieranie}
    source: {variant: unlimited-draws}
    text:
      en: >-
        A player who has drawn may draw again{if turn.must_play}, until they hold a card that
        matches{else if turn.forced_play or turn.auto_play}, until a drawn card matches{end if}.
      pl: >-
        Gracz, który już dobrał, może dobrać ponownie{if turn.must_play}, dopóki nie ma pasującej
        karty{else if turn.forced_play or turn.auto_play}, dopóki nie dobierze pasującej karty{end if}.
    notes:
      - mark: variant
        en: "{if not turn.any_card}The card drawn last is the one that may be played.{end if}"
        pl: "{if not turn.any_card}Zagrać można kartę dobraną jako ostatnią.{end if}"
    clauses:
      - {action: draw, allow: has_drawn}
    examples:
      - name: {en: two draws and a pass, pl: dwa dobrania i pas}
        table: {top: green-3, draw_pile: [red-6, blue-6], hands: [[red-1], [red-2]]}
        actions: [0 draws, 0 draws, 0 passes]
        expect: {hand_sizes: [3, 1], turn: 1}

exceptions:
  - {theorems: turn.after_draw, after: draw, when: has_drawn}

theorems:
  - id: turn.draws_again
    invariant: conservation
    about: [turn.unlimited_draws]
    text:
      en: A draw brings one card at most. A mover who keeps the turn with no card that matches may draw another, or pass.
      pl: Dobranie daje najwyżej jedną kartę. Gracz, który zachował turę i nie ma pasującej karty, może dobrać następną albo spasować.
    steps:
      - after: draw
        then: >-
          size of hand of seat <= old size of hand of seat + 1
          and (turn is not seat or seat may draw and seat may pass or for some card c in hand of seat, c is matching)
