title:
  en: Play goes on after the first player is out, skipping empty hands, until one is left. The table shows the places.
  pl: Gdy pierwszy gracz pozbędzie się kart, pozostali grają dalej o kolejne miejsca, aż zostanie tylko jeden.
needs: [win.first, turn.order]
contradicts:
  score.round: a round is scored by the cards that are left when the first player is out.
remove: [win.one_winner]

variables:
  place:
    type: number
    each: seat
    key: places
    loaded: false
    final: true
    means: {en: "The player's place: 1 for the first one out, and 0 while they play.", pl: "Miejsce gracza: 1 dla tego, kto skończył pierwszy, a 0, dopóki gra."}

definitions:
  next:
    of: {who: seat}
    is: >-
      if direction is clockwise then (first seat s left of who where place of s is 0)
      else first seat s right of who where place of s is 0
    rule: turn.order
    means: {en: The nearest player in the direction of play who is not out., pl: "Najbliższy gracz zgodnie z kierunkiem gry, który jeszcze nie skończył."}
  followed:
    of: {who: seat}
    is: turn is next of who
    means: {en: The mover is the next player who is not out., pl: "Turę ma następny gracz, który jeszcze nie skończył."}
  players_out:
    is: number of seats s where place of s > 0
    rule: win.play_on
    means: {en: How many players have a place., pl: "Liczba graczy, którzy mają już miejsce."}

reword:
  win.final:
    notes:
      - mark: variant
        en: Here the win is declared only when one player is left.
        pl: Tu wygraną ogłasza się dopiero wtedy, gdy w grze zostanie jeden gracz.

phrases:
  place: {en: "the place of {seat}", pl: "miejsce {seat.genitive}|miejsca {seat.genitive}|miejsce {seat.genitive}"}
  place is 0: {en: "{seat} is still in the game", pl: "{seat} jest jeszcze w grze"}
  players_out: {en: "the number of players who are out", pl: "liczba zajętych miejsc|liczby zajętych miejsc|liczbę zajętych miejsc"}
  finish of play: {en: "once {seat} has played {card} and any penalty is drawn", pl: "gdy {seat} zagra {card.accusative} i wszystkie kary zostaną dobrane"}

rules:
  - id: win.play_on
    title: {en: Playing on for places, pl: Gra o kolejne miejsca}
    source: {variant: play-on}
    text:
      en: A player who runs out of cards takes the next place and is out. The game ends when one player is left, who is last.
      pl: Kto pozbędzie się kart, zajmuje kolejne miejsce i kończy grę. Gra trwa, aż zostanie jeden gracz, który zajmuje ostatnie miejsce.
    notes:
      - mark: variant
        en: >-
          The winner is the first one out, but is declared only at the end. Until then a last card has its usual effect.
          A player who is out is passed over, makes no catch and pays no penalty. A game for two is one that began with two.
        pl: >-
          Wygrywa ten, kto skończył pierwszy, ale ogłasza się to dopiero na końcu. Do tego czasu ostatnia karta działa jak zwykle.
          Gracza, który skończył, pomija się; nie łapie on i nie płaci kar. Gra we dwoje to taka, którą zaczęły dwie osoby.
    clauses:
      - {action: play, step: effect, when: size of hand of seat is 0, then: [set place of seat to players_out + 1]}
      - action: play
        step: effect
        when: size of hand of seat is 0 and players > 2
        instead_of: win.first
        then: [set winner to if players_out < players - 2 then nobody else first seat s left of seat where place of s is 1]
      # The last player gets a place only now, so that a last attack can still find them.
      - action: play
        step: finish
        when: winner is not nobody
        then: ["for every seat s where place of s is 0, set place of s to players"]
      - {action: [play, catch, slap, speak, break_rule], require: place of seat is 0}
      # An interception hands the turn to the left, whoever sits there.
      - event: begins_turn
        when: place of who > 0
        instead_of: begins_turn
        then: [set turn to first seat s left of who where place of s is 0]
    examples:
      - name: {en: two play on for the second place, pl: dwaj grają dalej o drugie miejsce}
        table: {top: green-3, hands: [[green-5], [green-6, green-4], [green-1, red-2, red-3]]}
        actions:
          - {do: 0 plays green-5, expect: {places: [1, 0, 0], winner: null}}
          - 1 plays green-6
          - {do: 0 catches 1, refused: win.play_on}
          - 2 plays green-1
          - 1 plays green-4
        expect: {places: [1, 2, 3], winner: 0}

actions:
  play:
    steps: [aftermath, finish]

exceptions:
  - {theorems: card.choice_ends_the_turn, premises: [3], when: old cut_in and place of left of seat > 0}
  - history: victim
    after: play
    when: players_out > 0
    is: >-
      old (if seat is not turn and intercept_next is left then (first seat s left of seat where place of s is 0)
      else next of seat)
  - theorems: [turn.after_play, turn.after_interception]
    after: play
    when: players_out > 0 and value of card is one of chrapek, zarlok and attack is none
  - {theorems: call.until_the_next_move, premises: [5], when: players_out > 0}
  - {theorems: call.silence_is_caught, after: play, when: players_out > 0}
  - {theorems: call.until_the_next_move, after: [accept, slap, speak, break_rule], when: players_out > 0}
  - theorems: [card.silence_lasts, card.one_slap_each, card.rule_stays]
    after: [speak, slap, break_rule]
    when: place of seat > 0
  - {theorems: turn.after_interception, after: play, when: place of left of seat > 0}
  - {theorems: stack.attacks_the_next, after: play, when: players_out > 0}
  - {theorems: win.last_zarlok, after: play, when: players > 2}

theorems:
  - id: win.places
    invariant: turn_order
    about: [win.play_on]
    text:
      en: While the game lasts, just the players with no cards are out, the mover is not, and two are left at least.
      pl: Dopóki gra trwa, miejsce ma każdy, kto pozbył się kart, i nikt inny. Na takiego gracza nigdy nie przypada kolej, a w grze zostaje co najmniej dwóch graczy.
    always: >-
      winner is not nobody
      or place of turn is 0 and players_out <= players - 2 and (players_out is 0 or for some seat s, place of s is 1)
      and for every seat s, place of s >= 0 and (place of s > 0) is (size of hand of s is 0)
  - id: win.first_out_wins
    about: [win.play_on]
    text:
      en: At the end the winner has the first place, and everyone has a place.
      pl: Na końcu zwycięzca ma pierwsze miejsce, a każdy ma jakieś miejsce.
    always: winner is nobody or place of winner is 1 and for every seat s, place of s > 0
