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
    about: [call.needed]
    text:
      en: Nobody who called can be caught.
      pl: Nie można złapać nikogo, kto zawołał.
    always: not called of forgetful
    steps:
      - {after: catch, then: not called of target}

  - id: call.caught_once
    about: [call.catch]
    text:
      en: Nobody is caught twice for one lapse, even when the piles had no card to give.
      pl: Nikt nie zostaje złapany dwa razy za jedno przeoczenie, nawet gdy w stosach zabrakło kart.
    always: not caught of forgetful
    steps:
      - {after: catch, then: not old caught of target}

  - id: call.catch_costs
    about: [call.catch, pile.reshuffle]
    text:
      en: A catch adds exactly {catch_penalty|card|cards} to a hand of one, or all that are left.
      pl: Złapany dobiera do swojej jedynej karty dokładnie {catch_penalty|kartę|karty|kart} albo wszystkie, które zostały.
    steps:
      - {after: catch, then: size of hand of target is 1 + old payable of catch_penalty}
