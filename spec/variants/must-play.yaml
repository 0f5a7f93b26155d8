title:
  en: A player may draw only when no card in hand matches.
  pl: Dobrać wolno tylko wtedy, gdy żadna karta w ręce nie pasuje.
needs: [turn.draw]

definitions:
  holding_a_match:
    of: {who: seat}
    is: for some card held in hand of who, held is matching
    rule: turn.must_play
    means: {en: The player has a card that matches., pl: Gracz ma pasującą kartę.}

phrases:
  holding_a_match: {en: "{who} holds a card that matches", pl: "{who} ma pasującą kartę"}
  not holding_a_match: {en: "{who} holds no card that matches", pl: "{who} nie ma pasującej karty"}

rules:
  - id: turn.must_play
    title: {en: Having to play, pl: Obowiązek zagrania}
    source: {variant: must-play}
    text:
      en: A player who holds a card that matches may not draw.
      pl: Gracz, który ma pasującą kartę, nie może dobierać.
    notes:
      - mark: variant
        en: >-
          {if card.barwnik}A Barwnik matches too.{end if} {if turn.forced_play or turn.auto_play}An attack may still
          be{else}A drawn card may still be kept, and an attack{end if} accepted.
        pl: >-
          {if card.barwnik}Barwnik też pasuje.{end if} {if turn.forced_play or turn.auto_play}Atak nadal
          można{else}Dobraną kartę nadal można zatrzymać, a atak{end if} przyjąć.
    clauses:
      - {action: draw, require: seat is not holding_a_match}
    examples:
      - name: {en: only the player with no match draws, pl: dobiera tylko gracz bez pasującej karty}
        table: {top: green-3, draw_pile: [green-6], hands: [[green-5, red-1, red-2], [red-4]]}
        actions: [{do: 0 draws, refused: turn.must_play}, 0 plays green-5, 1 draws]
      - name: {en: a match that comes as a penalty after the draw is too late, pl: pasująca karta z kary po dobraniu przychodzi za późno}
        table: {top: green-3, draw_pile: [red-6, green-6], hands: [[green-bystrzak, red-1, red-2], [red-4]]}
        actions: [0 plays green-bystrzak, 1 draws, 1 breaks the rule, {do: 1 plays green-6, refused: turn.drawn}]

exceptions:
  - theorems: [turn.draw_is_open, turn.after_pass_or_accept]
    after: [play, pass, accept]
    when: attack is none and turn is holding_a_match
  - theorems: [setup.opening_card, stack.attacks_the_next]
    premises: [3]
    when: attack is none and turn is holding_a_match
  - {theorems: card.barwnik_gives_the_colour, premises: [1]}

theorems:
  - id: turn.plays_if_able
    invariant: turn_order
    about: [turn.must_play, turn.match]
    text:
      en: >-
        Nobody draws who could lay a card, and whoever may not draw for that reason can lay a number that matches. A
        pass or an accepted attack still hands the turn to the neighbour.
      pl: >-
        Kto może położyć kartę, nie dobiera. Komu z tego powodu nie wolno dobrać, ten może położyć każdą pasującą
        liczbę. Po spasowaniu albo przyjęciu ataku tura nadal przechodzi na sąsiada.
    steps:
      - {after: draw, then: "not old (for some card c in hand of seat, seat may play c)"}
      - after: play
        outcome: any
        given: >-
          seat is turn and winner is nobody and attack is none and not has_drawn and not slap_due and seat holds card
          and card is numbered and colour is not none
        then: accepted is (colour of card is old colour or value of card is old value of top)
      - {after: [pass, accept], then: seat is followed}
