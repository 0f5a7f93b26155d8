history:
  called:
    type: flag
    each: seat
    means: {en: The player's latest play came with the call., pl: Ostatniemu zagraniu gracza towarzyszył okrzyk.}
    after:
      play: if who is seat then call else old called of who
  caught:
    type: flag
    each: seat
    means: {en: The player has been caught since their latest play., pl: Gracz został złapany po swoim ostatnim zagraniu.}
    after:
      play: who is not seat and old caught of who
      catch: who is target or old caught of who

theorems:
  - id: call.protects
    invariant: conservation
    about: [call.needed]
    text:
      en: Nobody who called can be caught.
      pl: Nie można złapać gracza, który zawołał.
    always: not called of forgetful
    steps:
      - {after: catch, then: not called of target}

  - id: call.silence_is_caught
    invariant: conservation
    about: [call.needed, call.catch]
    needs: [call.needed, call.catch]
    text:
      en: Right after a play, the others can catch its player just when one card is left and there was no call.
      pl: Zaraz po zagraniu pozostali mogą złapać gracza dokładnie wtedy, gdy została mu jedna karta i nie zawołał.
    steps:
      - after: play
        then: for every seat s, (s may catch seat) is (s is not seat and size of hand of seat is 1 and not call)

  - id: call.until_the_next_move
    invariant: conservation
    about: [call.window]
    needs: [call.window]
    text:
      en: A move ends the chance to catch anyone else, unless a ruling spares a lost turn. A report does not.
      pl: Po następnym ruchu nie można już łapać, chyba że według rozstrzygnięcia stracona tura się nie liczy. Samo wymierzenie kary tej szansy nie odbiera.
    steps:
      - {after: play, then: "for every seat s, s is seat or not left of s may catch s"}
      - {after: [deal, draw, pass], then: "for every seat s, not left of s may catch s"}
      - after: accept
        then: >-
          for every seat s, (left of s may catch s) is
          (catch_after_lost_turn is open and old (left of s may catch s) and size of hand of s is 1)
      - after: [slap, speak, break_rule]
        then: for every seat s, (left of s may catch s) is (old (left of s may catch s) and size of hand of s is 1)
      # The claims above ask about one neighbour, who stands for all the other players.
      - {after: catch, outcome: any, given: seat is not target, then: accepted is old (left of target may catch target)}

  - id: call.caught_once
    invariant: conservation
    about: [call.catch]
    text:
      en: Nobody is caught twice for one lapse, even when the piles had no card to give.
      pl: Nikt nie zostaje złapany dwa razy za jedno przeoczenie, nawet gdy w stosach zabrakło kart.
    always: not caught of forgetful
    steps:
      - {after: catch, then: not old caught of target}

  - id: call.catch_costs
    invariant: conservation
    about: [call.catch, pile.reshuffle]
    text:
      en: A catch adds exactly {catch_penalty|card|cards} to a hand of one, or all that are left.
      pl: Złapany ma jedną kartę i dobiera dokładnie {catch_penalty|kartę|karty|kart} albo wszystkie, które zostały.
    steps:
      - {after: catch, then: old size of hand of target is 1 and size of hand of target is 1 + old payable of catch_penalty}
