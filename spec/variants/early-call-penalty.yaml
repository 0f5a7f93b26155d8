title:
  en: A call with a play that leaves more than one card costs cards.
  pl: Za okrzyk przy zagraniu, po którym zostaje więcej niż jedna karta, dobiera się karty.
needs: [call.needed]

constants:
  early_call_penalty: 2

rules:
  - id: call.early
    title: {en: An early call, pl: Przedwczesny okrzyk}
    source: {variant: early-call-penalty}
    text:
      en: Whoever calls with a play that leaves more than one card draws {early_call_penalty|card|cards}.
      pl: Kto zawoła przy zagraniu, po którym zostaje mu więcej niż jedna karta, dobiera {early_call_penalty|kartę|karty|kart}.
    notes:
      - mark: variant
        en: The play stands, and the cards are drawn after it but before any victim's. A call with the last card is free.
        pl: Zagranie jest ważne, a karę dobiera się po nim, ale przed karą zaatakowanego. Okrzyk przy ostatniej karcie nic nie kosztuje.
    clauses:
      - {action: play, step: effect, when: call and size of hand of seat > 1, then: [seat takes early_call_penalty]}
    examples:
      - name: {en: a call one card too soon, pl: okrzyk o jedną kartę za wcześnie}
        table: {top: green-3, hands: [[green-5, red-1, red-2], [red-3]]}
        actions: [0 plays green-5 calling]
        expect: {hand_sizes: [4, 1], top: green-5, turn: 1}

exceptions:
  - theorems:
      [turn.play_moves_one_card, stack.automatic_costs, stack.chrapek_costs, stack.attacks_the_next,
       stack.mixed_chain_costs, card.draw_four_served, card.gift_changes_hands, card.hands_change_places]
    after: play
    when: call and old size of hand of seat > 2

theorems:
  - id: call.early_call_costs
    invariant: conservation
    about: [call.early]
    text:
      en: >-
        A needless call adds {early_call_penalty|card|cards} to its player's hand, or all that are left, and none to any
        other. Nothing is claimed of an attack that is served at once, or of 0 and 7, which other variants change.
      pl: >-
        Po zbędnym okrzyku tylko wołający dobiera {early_call_penalty|kartę|karty|kart} albo wszystkie, które zostały.
        Nie dotyczy to ataku, który działa od razu, ani kart 0 i 7, które zmieniają inne warianty.
    steps:
      - after: play
        given: >-
          call and size of hand of seat > 2 and (new attack is not none
          or card is numbered and value of card is not 0 and value of card is not 7
          or value of card is one of baleryna, barwnik, milczek, stompek, bystrzak)
        then: >-
          for every seat s, size of hand of s - old size of hand of s is (
          if s is not seat then 0
          else old (if early_call_penalty < size of draw_pile + size of play_pile then early_call_penalty
          else size of draw_pile + size of play_pile) - 1)
