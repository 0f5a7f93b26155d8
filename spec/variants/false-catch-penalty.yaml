title:
  en: A refused catch costs the catcher cards.
  pl: Za niesłuszne łapanie łapiący dobiera karty.
needs: [call.catch]

constants:
  false_catch_penalty: 2

rules:
  - id: call.false_catch
    title: {en: A false catch, pl: Błędne łapanie}
    source: {variant: false-catch-penalty}
    text:
      en: A catch that is refused costs the catcher {false_catch_penalty|card|cards}.
      pl: Za odrzucone łapanie łapiący dobiera {false_catch_penalty|kartę|karty|kart}.
    notes:
      - mark: variant
        en: The catch is refused all the same, and nothing else changes. It is free once the game is over{if win.play_on}, and for a catcher who is out{end if}.
        pl: Łapanie mimo to jest odrzucane i nic więcej się nie zmienia. Kary nie ma po końcu gry{if win.play_on} ani dla łapiącego, który już skończył{end if}.
    clauses:
      - action: catch
        step: refused
        when: winner is nobody and size of hand of seat > 0
        then: [seat takes false_catch_penalty]
    examples:
      - name: {en: a false catch costs two cards, pl: niesłuszne łapanie kosztuje dwie karty}
        table: {top: green-3, hands: [[red-1], [red-2, red-3]]}
        actions: [{do: 0 catches 1, refused: call.catch}]
        expect: {hand_sizes: [3, 2], turn: 0}

exceptions:
  - {theorems: refusal.changes_nothing, after: catch}

theorems:
  - id: call.false_catch_costs
    invariant: conservation
    about: [call.false_catch]
    text:
      en: A false catch gives the catcher {false_catch_penalty|card|cards}, or all that are left, and leaves the others and the turn alone.
      pl: Po niesłusznym łapaniu łapiący dobiera {false_catch_penalty|kartę|karty|kart} albo wszystkie, które zostały, a pozostali gracze i tura zostają bez zmian.
    steps:
      - after: catch
        outcome: refused
        given: winner is nobody and size of hand of seat > 0
        then: >-
          direction is old direction and attack is old attack and attack_size is old attack_size and has_drawn is old has_drawn
          and turn is old turn and for every seat s,
          size of hand of s - old size of hand of s is (if s is seat then old payable of false_catch_penalty else 0)
