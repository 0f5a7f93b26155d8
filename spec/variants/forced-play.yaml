title:
  en: A drawn card that matches cannot be kept.
  pl: Dobranej karty, która pasuje, nie można zatrzymać.
needs: [turn.drawn]

rules:
  - id: turn.forced_play
    title: {en: Having to play after a draw, pl: Obowiązek zagrania po dobraniu}
    source: {variant: forced-play}
    text:
      en: A player who has drawn a card that matches has to play, and may neither pass nor draw on.
      pl: Gracz, który dobrał pasującą kartę, musi zagrać i nie może spasować ani dobierać dalej.
    notes:
      - mark: variant
        en: "{if turn.any_card}Another card that matches will do.{end if}"
        pl: "{if turn.any_card}Może zagrać także inną pasującą kartę.{end if}"
    clauses:
      - {action: [pass, draw], when: has_drawn and drawn is not none, require: drawn is not matching}
    examples:
      - name: {en: the green 6 has to go down, pl: zieloną 6 trzeba położyć}
        table: {top: green-3, draw_pile: [green-6], hands: [[red-1, red-4], [red-2]]}
        actions: [0 draws, {do: 0 passes, refused: turn.forced_play}, 0 plays green-6]

exceptions:
  - {theorems: turn.after_draw, after: draw, when: has_drawn and drawn is not none and drawn is matching}
  - {theorems: turn.only_the_drawn_card, premises: [4]}

theorems:
  - id: turn.keeps_no_match
    invariant: conservation
    about: [turn.forced_play]
    text:
      en: Nobody passes who could lay the card just drawn. That draw brought one card at most.
      pl: Kto może położyć właśnie dobraną kartę, nie może spasować. Takie dobranie daje najwyżej jedną kartę.
    always: has_drawn and drawn is not none implies turn holds drawn
    steps:
      - {after: pass, then: not old (seat may play drawn)}
      - {after: draw, given: new has_drawn, then: turn is seat and size of hand of seat <= old size of hand of seat + 1}
