title:
  en: An attack cannot be answered.
  pl: Ataku nie można podbić.
needs: [stack.chrapek, stack.zarlok]
remove: [stack.answer]

rules:
  - id: stack.no_answer
    source: {variant: no-stacking}
    text:
      en: The victim of an attack can neither play nor draw.
      pl: Zaatakowany gracz nie może zagrać ani dobrać karty.
    notes:
      - mark: variant
        en: Where cards can be intercepted, a copy of the attacking card still can.
        pl: Jeśli karty wolno przechwytywać, nadal można położyć kopię atakującej karty.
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
  - {theorems: setup.opening_card, after: deal, when: value of top is chrapek and turn is not seat}

theorems:
  - id: stack.never_answered
    about: [stack.no_answer]
    text:
      en: A mover who could accept an attack lays no card. Under the ruling that serves attacks at once, no play leaves one.
      pl: Gracz, który mógłby przyjąć atak, nie kładzie karty. Przy rozstrzygnięciu o natychmiastowej karze żadne zagranie nie zostawia ataku.
    steps:
      - {after: play, then: not old (seat may accept)}
      - after: play
        given: unanswerable_attack is automatic and value of card is one of chrapek, zarlok
        then: not turn may accept
