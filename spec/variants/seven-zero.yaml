title:
  en: A 7 swaps its player's hand with one that they choose. A 0 moves every hand one seat on.
  pl: Kto położy 7, zamienia się kartami z wybranym graczem. Po 0 wszyscy przekazują karty o jedno miejsce dalej.
needs: [turn.lay, win.first]

actions:
  play:
    fields:
      call:
        type: flag
        word: {en: calling, pl: "z okrzykiem „Prosiaki!”"}
        offered: size of hand of seat is 2 or value of card is one of 0, 7
      target:
        type: seat or nobody
        word: {en: swapping with, pl: i bierze karty}
        offered: value of card is 7 and size of hand of seat > 1
    # The hand has to be final before the call and the win are judged.
    steps: [lay, trade]

phrases:
  trade of play: {en: "as soon as {seat} has laid {card}", pl: "zaraz po tym, jak {seat} położy {card.accusative}"}

rules:
  - id: card.seven
    title: {en: Swapping hands, pl: Zamiana kart}
    source: {variant: seven-zero}
    card: 7
    text:
      en: Whoever lays a 7 names another player, and the two swap their hands.
      pl: Kto kładzie 7, wskazuje innego gracza i zamienia się z nim kartami.
    notes:
      - mark: variant
        en: A last card swaps nothing. The call is for the hand that its player ends up with, and nobody else needs one.
        pl: Po ostatniej karcie nie ma zamiany. Okrzyk dotyczy kart, z którymi zagrywający zostaje, a nikt inny wołać nie musi.
    clauses:
      - action: play
        when: value of card is 7 and size of hand of seat > 1
        require: target is not seat and size of hand of target > 0
      - action: play
        step: trade
        when: value of card is 7 and size of hand of seat > 0
        then: [move all from hand of seat to hand of target, move all from hand of target to hand of seat]
    examples:
      - name: {en: two hands change places, pl: dwaj gracze zamieniają się kartami}
        table: {top: green-3, hands: [[green-7, red-1, red-2], [red-3], [red-4, red-5]]}
        actions: [{do: 0 plays green-7, refused: card.seven}, 0 plays green-7 swapping with 2]
        expect: {hands: [[red-4, red-5], [red-3], [red-1, red-2]], turn: 1}

  - id: card.zero
    title: {en: Passing hands on, pl: Przekazanie kart}
    source: {variant: seven-zero}
    card: 0
    text:
      en: After a 0, everyone passes their hand to the next player in the direction of play.
      pl: Po zagraniu 0 każdy przekazuje swoje karty następnemu graczowi zgodnie z kierunkiem gry.
    notes:
      - mark: variant
        en: After a last card no hand moves. The call is for the hand that its player ends up with.
        pl: Po ostatniej karcie nikt niczego nie przekazuje. Okrzyk dotyczy kart, z którymi zagrywający zostaje.
    clauses:
      - action: play
        step: trade
        when: value of card is 0 and size of hand of seat > 0
        then: ["for every seat s, move all from hand of s to hand of next of s"]
    examples:
      - name: {en: three hands move on, pl: trzej gracze przekazują karty}
        table: {top: green-3, hands: [[green-0, red-1, red-2], [red-3], [red-4, red-5]]}
        actions: [0 plays green-0]
        expect: {hands: [[red-4, red-5], [red-1, red-2], [red-3]], turn: 1}

exceptions:
  - {theorems: turn.play_moves_one_card, after: play, when: "value of card is one of 0, 7 and old size of hand of seat > 1"}
  - theorems: [turn.match_decides, turn.plays_if_able, setup.opening_card, intercept.who_and_when]
    after: play
    when: value of card is 7
  - {theorems: turn.only_the_drawn_card, premises: [1], when: value of drawn is 7}

theorems:
  - id: card.hands_change_places
    invariant: conservation
    about: [card.seven, card.zero]
    text:
      en: >-
        After a 7 the two players hold as many cards as the other did, and no other hand changes. After a 0 each player
        holds as many as the player before them had left.
      pl: >-
        Po 7 każdy z dwóch graczy ma tyle kart, ile miał drugi, a inne ręce się nie zmieniają. Po 0 każdy ma tyle kart,
        ile zostało graczowi przed nim.
    steps:
      - after: play
        given: value of card is 7 and size of hand of seat > 1
        then: size of hand of seat is old size of hand of target and size of hand of target is old size of hand of seat - 1
      - after: play
        given: value of card is 0 and size of hand of seat > 1 and seat is turn
        then: size of hand of turn is old size of hand of seat - 1
      - after: play
        given: value of card is 7 and size of hand of seat > 1
        then: for every seat s, s is seat or s is target or size of hand of s is old size of hand of s
      - after: play
        given: value of card is 0 and size of hand of seat > 1
        then: >-
          for every seat s, old size of hand of s is 0
          or size of hand of next of s is old size of hand of s - (if s is seat then 1 else 0)
