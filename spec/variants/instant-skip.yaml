title:
  en: A Chrapek costs the next player the turn at once, with no answer and nothing to accept.
  pl: Chrapek od razu odbiera turę następnemu graczowi, bez podbijania i bez przyjmowania ataku.
needs: [stack.chrapek]
contradicts:
  mixed-stacking: a Chrapek that takes effect at once cannot be answered.
remove: [stack.chrapek_costs]

rules:
  - id: stack.instant_skip
    title: {en: Losing the turn at once, pl: Natychmiastowa utrata tury}
    source: {variant: instant-skip}
    text:
      en: A Chrapek costs the next player the turn at once. It cannot be answered.
      pl: Gracz zaatakowany Chrapkiem od razu traci turę i nie może podbić.
    notes:
      - mark: variant
        en: >-
          That is not a move, so a catch {if intercept.copy}or an interception{end if} can still follow.
          {if opener_effect is applies and opener is any}An opening Chrapek does the same.{end if}
        pl: >-
          Nie liczy się to jako ruch, więc nadal można łapać{if intercept.copy} i przechwytywać{end if}.
          {if opener_effect is applies and opener is any}Tak samo działa Chrapek otwierający stos.{end if}
    clauses:
      - action: [play, deal]
        step: aftermath
        when: attack is chrapek and winner is nobody
        instead_of: [stack.chrapek, setup.opener]
        then: [turn gives_in]
    examples:
      - name: {en: the turn leaps a seat, pl: jeden gracz zostaje pominięty}
        table: {top: green-3, hands: [[green-chrapek, red-1, red-2], [blue-chrapek, red-4], [blue-0]]}
        actions: [0 plays green-chrapek]
        expect: {turn: 2}

exceptions:
  - theorems: [stack.attacks_the_next, setup.opening_card]
    after: [deal, play]
    when: value of top is chrapek

theorems:
  - id: stack.chrapek_never_waits
    invariant: stacking
    about: [stack.instant_skip]
    text:
      en: >-
        Nobody ever has a Chrapek to accept. One played in turn passes over the neighbour, and one that takes effect at
        the start passes over the starter.
      pl: >-
        Atak Chrapka nigdy nie czeka na przyjęcie. Gdy ktoś zagra go we własnej turze, następny gracz zostaje pominięty,
        a gdy działa na początku gry, pominięty zostaje rozpoczynający.
    always: winner is not nobody or attack is not chrapek
    steps:
      - after: play
        given: value of card is chrapek and seat is turn and new winner is nobody
        then: turn is next of next of seat
      - {after: deal, then: value of top is chrapek and opener_effect is applies implies seat is followed}
