# A count of the chain that is kept apart from the rules' own attack_size.
history:
  chain:
    type: number
    means: {en: The Żarłoki laid since the last attack ended., pl: Żarłoki zagrane od końca poprzedniego ataku.}
    after:
      deal: if value of top is zarlok and attack is not none then 1 else 0
      accept: 0
      play: >-
        if value of card is not zarlok or attack is none then 0
        else if seat is not old turn and intercepted_zarlok is restarts then 1
        else old chain + 1

definitions:
  payable:
    of: {debt: number}
    is: if debt < size of draw_pile + size of play_pile then debt else size of draw_pile + size of play_pile - 1
    means: {en: As much of a debt as the piles can supply., pl: "Ta część kary, na którą wystarczy kart w stosach."}

theorems:
  - id: stack.counts_this_attack
    invariant: stacking
    about: [stack.zarlok]
    text:
      en: An attack counts its own Żarłoki and none from an earlier one.
      pl: Liczą się wszystkie Żarłoki trwającego ataku i żadne wcześniejsze.
    always: attack_size is chain and chain >= 0 and (chain > 0) is (attack is zarlok)

  - id: stack.zarlok_costs
    invariant: stacking
    about: [stack.zarlok, pile.reshuffle, pile.exhausted]
    text:
      en: For a chain of any length k, the victim alone draws exactly {zarlok_draw} × k cards, or all that are left.
      pl: Po serii k Żarłoków, dowolnie długiej, dobiera tylko zaatakowany, i to dokładnie {zarlok_draw} × k kart albo wszystkie, które zostały.
    steps:
      - after: accept
        given: chain > 0
        then: >-
          for every seat s,
          size of hand of s - old size of hand of s is (if s is seat then old payable of (zarlok_draw * chain) else 0)

  - id: stack.automatic_costs
    invariant: stacking
    about: [stack.zarlok]
    needs: [stack.zarlok]
    text:
      en: Giving in to a Żarłok at once costs the same as accepting would. The victim alone draws, and loses the turn.
      pl: Kara za Żarłoka wymierzona od razu jest taka sama jak po przyjęciu ataku. Dobiera tylko zaatakowany, który traci też turę.
    history:
      victim: &victim
        type: seat or nobody
        means: {en: The player who comes after the one who made the latest play., pl: "Gracz następny po tym, który zagrał ostatni."}
        after:
          play: >-
            if direction is clockwise or seat is not old turn and intercept_next is left
            then left of seat else right of seat
      due:
        type: number
        means: {en: The cards that the chain costs if the latest play was a Żarłok., pl: "Kara za całą serię, jeśli ostatnio zagrano Żarłoka."}
        after:
          play: zarlok_draw * (if seat is not old turn and intercepted_zarlok is restarts then 1 else old chain + 1)
    steps:
      - after: play
        given: value of card is zarlok and new attack is none
        then: >-
          (winner is not nobody or victim is followed)
          and for every seat s, size of hand of s - old size of hand of s is (
          if s is seat then 0 - 1
          else if s is not victim then 0
          else if due < old (size of draw_pile + size of play_pile) then due
          else old (size of draw_pile + size of play_pile))

  - id: stack.chrapek_costs
    invariant: stacking
    about: [stack.chrapek]
    needs: [stack.chrapek]
    text:
      en: A chain of Chrapki costs one turn and no card.
      pl: Po serii Chrapków traci się jedną turę i nie dobiera się kart.
    history: {victim: *victim}
    steps:
      - after: accept
        given: value of top is chrapek
        then: (for every seat s, size of hand of s is old size of hand of s) and seat is followed and not turn may accept
      - after: play
        given: value of card is chrapek and attack is not zarlok and new attack is none and new winner is nobody
        then: size of hands is old size of hands - 1 and victim is followed

  - id: stack.attacks_the_next
    invariant: stacking
    about: [stack.chrapek, stack.zarlok]
    needs: [stack.chrapek, stack.zarlok]
    text:
      en: A Chrapek or Żarłok leaves the next player to accept it. A ruling may serve it at once, if they have no answer.
      pl: Po Chrapku albo Żarłoku zaatakowany jest następny gracz. Jeśli nie ma czym podbić, to zależnie od rozstrzygnięcia może ponieść karę od razu.
    history: {victim: *victim}
    steps:
      - after: play
        given: value of card is one of chrapek, zarlok and new winner is nobody
        then: >-
          if turn may accept
          then turn is victim and (unanswerable_attack is waits or for some card c in hand of turn, turn may play c)
          else unanswerable_attack is automatic and victim is followed
          and for every seat s, s is victim implies not old (for some card c in hand of s, value of c is value of card)
      - {after: [draw, pass, accept], then: not turn may accept}
      - after: play
        given: value of card is one of chrapek, zarlok and new winner is nobody
        then: turn may accept or turn may draw

  - id: stack.victim_must_give_in
    invariant: stacking
    about: [stack.chrapek, stack.zarlok]
    text:
      en: A victim can neither draw nor pass, and nobody accepts an attack unless one is waiting.
      pl: Zaatakowany nie może dobrać ani spasować, a przyjąć można tylko taki atak, który czeka.
    steps:
      - {after: [draw, pass], then: old attack is none}
      - {after: accept, then: old attack is not none}

  - id: stack.same_kind_answers
    invariant: stacking
    about: [stack.answer]
    needs: [stack.answer]
    text:
      en: A victim can always lay a card of the attacking kind.
      pl: Zaatakowany zawsze może położyć kartę tego samego rodzaju.
    steps:
      - after: play
        outcome: any
        given: seat may accept and seat holds card and value of card is value of top
        then: accepted

  - id: stack.kinds_never_mix
    invariant: stacking
    about: [stack.answer]
    text:
      en: While an attack waits, every card laid is of its kind.
      pl: Dopóki trwa atak, każda zagrana karta jest tego samego rodzaju.
    always: attack is none or attack is value of top and attack is one of chrapek, zarlok
    steps:
      - {after: play, given: attack is not none, then: value of card is old value of top}

  - id: win.last_zarlok
    invariant: stacking
    about: [win.first]
    needs: [win.first, stack.zarlok]
    text:
      en: A winning Żarłok makes somebody draw only under the ruling that serves it.
      pl: Zwycięski Żarłok zmusza kogoś do dobrania tylko przy rozstrzygnięciu, które tak stanowi.
    steps:
      - after: play
        given: value of card is zarlok and new winner is seat
        then: (size of hands >= old size of hands) is (last_zarlok is served and zarlok_draw > 0)
