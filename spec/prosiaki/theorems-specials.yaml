# The theorem on the Baleryna is among those on the turn.
theorems:
  - id: card.barwnik_gives_the_colour
    about: [card.barwnik]
    needs: [card.barwnik]
    text:
      en: A Barwnik goes on any card if a colour is named. That colour, and no other, holds until the next card.
      pl: Barwnika można położyć na każdą kartę, wybierając kolor. Ten kolor, i żaden inny, obowiązuje do następnej karty.
    steps:
      - after: play
        outcome: any
        given: value of card is barwnik and seat may draw and not has_drawn and seat holds card
        then: accepted is (named_colour is not none)
      - {after: play, given: value of card is barwnik, then: colour is not none and colour is named_colour}
      - {after: [draw, pass, accept], given: value of top is barwnik, then: colour is old colour}

  - id: card.silence_lasts
    invariant: conservation
    about: [card.milczek]
    needs: [card.milczek]
    text:
      en: Speaking can be reported from the latest Milczek until somebody speaks or its player lays another card, and never else.
      pl: Odezwanie się można zgłosić od ostatniego Milczka do chwili, gdy ktoś się odezwie albo ten, kto go zagrał, położy kolejną kartę, i tylko wtedy.
    history:
      hushed_by:
        type: seat or nobody
        means: {en: The player whose Milczek is in force., pl: "Gracz, którego Milczek obowiązuje."}
        after:
          play: if value of card is milczek then seat else if seat is not old hushed_by then old hushed_by else nobody
          speak: nobody
    steps:
      - {after: speak, outcome: any, given: winner is nobody, then: accepted is (old hushed_by is not nobody)}

  - id: card.speaker_pays
    invariant: conservation
    about: [card.milczek]
    needs: [card.milczek]
    text:
      en: Whoever speaks, and nobody else, draws {speak_penalty|card|cards}, or all that are left.
      pl: Ten, kto się odezwie, i nikt inny, dobiera {speak_penalty|kartę|karty|kart} albo wszystkie, które zostały.
    steps:
      - after: speak
        then: >-
          for every seat s,
          size of hand of s - old size of hand of s is (if s is seat then old payable of speak_penalty else 0)

  - id: card.one_slap_each
    invariant: conservation
    about: [card.stompek]
    needs: [card.stompek]
    text:
      en: Each Stompek is followed by exactly one slap, by any player, before the next move.
      pl: Po każdym Stompku, a przed następnym ruchem, dokładnie jeden gracz okazuje się najwolniejszy. Może to być każdy.
    history:
      unslapped:
        type: flag
        means: {en: No slap has followed the Stompek on top., pl: Po wierzchnim Stompku nikt jeszcze nie uderzył w stos.}
        after: {play: value of card is stompek, slap: no}
    steps:
      - {after: slap, outcome: any, given: winner is nobody, then: accepted is old unslapped}
      - {after: [play, draw, pass, accept], then: not old unslapped}

  - id: card.slowest_pays
    invariant: conservation
    about: [card.stompek]
    needs: [card.stompek]
    text:
      en: Whoever slaps last, and nobody else, draws {slap_penalty|card|cards}, or all that are left.
      pl: Ten, kto uderzy w stos ostatni, i nikt inny, dobiera {slap_penalty|kartę|karty|kart} albo wszystkie, które zostały.
    steps:
      - after: slap
        then: >-
          for every seat s,
          size of hand of s - old size of hand of s is (if s is seat then old payable of slap_penalty else 0)

  - id: card.rule_stays
    invariant: conservation
    about: [card.bystrzak]
    needs: [card.bystrzak]
    text:
      en: A breach can be reported at any time after the first Bystrzak, and not before.
      pl: Złamanie zasady można zgłosić zawsze po pierwszym Bystrzaku, ale nie wcześniej.
    history:
      bystrzak_seen:
        type: flag
        means: {en: A Bystrzak has been played., pl: Zagrano już Bystrzaka.}
        after: {play: old bystrzak_seen or value of card is bystrzak}
    steps:
      - {after: break_rule, outcome: any, given: winner is nobody, then: accepted is old bystrzak_seen}

  - id: card.breaker_pays
    invariant: conservation
    about: [card.bystrzak]
    needs: [card.bystrzak]
    text:
      en: Whoever breaks the rule, and nobody else, draws {breach_penalty|card|cards}, or all that are left.
      pl: Ten, kto złamie zasadę, i nikt inny, dobiera {breach_penalty|kartę|karty|kart} albo wszystkie, które zostały.
    steps:
      - after: break_rule
        then: >-
          for every seat s,
          size of hand of s - old size of hand of s is (if s is seat then old payable of breach_penalty else 0)
