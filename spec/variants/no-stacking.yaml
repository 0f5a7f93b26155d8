title:
  en: An attack cannot be answered.
  pl: Ataku nie można podbić.
needs: [stack.chrapek, stack.zarlok]
remove: [stack.answer]

rules:
  - id: stack.no_answer
    title: {en: Attacks cannot be answered, pl: Bez podbijania}
    source: {variant: no-stacking}
    text:
      en: An attack hits the next player, who can neither play nor draw, and has to give in.
      pl: Atak trafia w następnego gracza. Nie może on zagrać ani dobrać karty i musi atak przyjąć.
    notes:
      - mark: variant
        needs: intercept.copy
        en: A copy of the attacking card can still intercept it.
        pl: Atakującą kartę nadal można przechwycić jej kopią.
    clauses:
      - {action: [play, draw], when: seat is turn and winner is nobody, require: attack is none}
    examples:
      - name: {en: a second Chrapek is no help, pl: drugi Chrapek nie pomaga}
        table: {top: green-3, hands: [[green-chrapek, red-1, red-2], [blue-chrapek, red-4], [blue-0]]}
        actions: [0 plays green-chrapek, {do: 1 plays blue-chrapek, refused: stack.no_answer}, 1 accepts]
        expect: {turn: 2}

exceptions:
  - {theorems: stack.kinds_never_mix, premises: [1]}
  - {theorems: stack.attacks_the_next, after: play, when: unanswerable_attack is automatic}
  - theorems: setup.opening_card
    after: deal
    when: value of top is chrapek and turn is not seat and unanswerable_attack is automatic and opening_victim is gives_in

theorems:
  - id: stack.never_answered
    invariant: stacking
    about: [stack.no_answer]
    text:
      en: A mover who could accept an attack lays no card. Under the ruling that serves attacks at once, no play leaves one.
      pl: Gracz, który mógłby przyjąć atak, nie kładzie karty. Przy rozstrzygnięciu o natychmiastowej karze żaden atak nie czeka na przyjęcie.
    steps:
      - {after: play, then: not old (seat may accept)}
      - after: play
        given: unanswerable_attack is automatic and value of card is one of chrapek, zarlok
        then: not turn may accept
