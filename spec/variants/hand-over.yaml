title:
  en: Whoever lays a 0 gives a card of their choice to another player.
  pl: Kto położy 0, oddaje wybraną kartę innemu graczowi.
needs: [turn.lay, win.first]
contradicts:
  seven-zero: each has its own rule for the 0.

actions:
  play:
    fields:
      call:
        type: flag
        word: {en: calling, pl: "z okrzykiem „Prosiaki!”"}
        offered: size of hand of seat is (if value of card is 0 then 3 else 2)
      gift:
        type: card or none
        word: {en: giving, pl: i oddaje}
        offered: value of card is 0 and size of hand of seat > 1
      target:
        type: seat or nobody
        word: {en: to, pl: "do ręki"}
        offered: gift is not none
    # The hand has to be final before the call and the win are judged.
    steps: [lay, give]

phrases:
  gift: {en: "the card to be given", pl: "oddawana karta|oddawanej karty|oddawaną kartę"}
  give of play: {en: "as soon as {seat} has laid {card}", pl: "zaraz po tym, jak {seat} położy {card.accusative}"}

rules:
  - id: card.hand_over
    title: {en: Giving a card away, pl: Oddanie karty}
    source: {variant: hand-over}
    card: 0
    text:
      en: Whoever lays a 0 also gives a card of their choice to another player, in the same move.
      pl: Kto kładzie 0, w tym samym ruchu oddaje wybraną kartę innemu graczowi.
    notes:
      - mark: printed
        en: "{if call.needed}Giving away the last card but one needs the call.{end if}"
        pl: "{if call.needed}Przy oddaniu przedostatniej karty trzeba zawołać.{end if}"
      - mark: variant
        en: >-
          Giving away the last card {if win.play_on}puts the giver out{else}wins{end if}. A 0 that is itself the last
          card needs no gift, and a gift with any other card means nothing.
        pl: >-
          Oddanie ostatniej karty {if win.play_on}kończy udział gracza{else}daje wygraną{end if}. Gdy ostatnią kartą
          jest samo 0, niczego się nie oddaje, a karta wskazana przy innym zagraniu nic nie znaczy.
    clauses:
      - action: play
        when: value of card is 0 and size of hand of seat > 1
        require: count of gift in hand of seat > (if gift is card then 1 else 0)
      - action: play
        when: value of card is 0 and size of hand of seat > 1
        require: target is not seat and size of hand of target > 0
      - {action: play, step: give, when: value of card is 0, then: [move gift from hand of seat to hand of target]}
    examples:
      - name: {en: a gift that leaves one card needs the call, pl: "gdy po oddaniu zostaje jedna karta, trzeba zawołać"}
        table: {top: green-3, hands: [[green-0, red-1, red-2], [red-3], [red-4]]}
        actions:
          - {do: 0 plays green-0, refused: card.hand_over}
          - {do: 0 plays green-0 giving red-1 to 2, expect: {hands: [[red-2], [red-3], [red-1, red-4]]}}
          - 1 catches 0
      - name: {en: the last card is given away, pl: ostatnia karta zostaje oddana}
        table: {top: green-3, hands: [[green-0, red-1], [red-3]]}
        actions: [0 plays green-0 giving red-1 to 1]
        expect: {winner: 0}

exceptions:
  - {theorems: turn.play_moves_one_card, after: play, when: value of card is 0 and old size of hand of seat > 1}
  - theorems: [turn.match_decides, turn.plays_if_able, setup.opening_card, intercept.who_and_when]
    after: play
    when: value of card is 0
  - {theorems: turn.only_the_drawn_card, premises: [1], when: value of drawn is 0}

theorems:
  - id: card.gift_changes_hands
    invariant: conservation
    about: [card.hand_over]
    text:
      en: After a 0 that was not the last card, its player has two cards fewer, and the player named has the gift.
      pl: Po zagraniu 0, które nie było ostatnią kartą, gracz ma o dwie karty mniej, a wskazany gracz ma oddaną kartę.
    steps:
      - after: play
        given: value of card is 0 and size of hand of seat > 1
        then: >-
          count of gift in hand of target is old count of gift in hand of target + 1
          and for every seat s, size of hand of s is old size of hand of s + (if s is seat then 0 - 2 else if s is target then 1 else 0)
