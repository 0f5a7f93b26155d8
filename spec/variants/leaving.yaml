title:
  en: A player can `leave` at any time. Rulings say where the cards go, and what becomes of an attack on that player. The last one left wins.
  pl: Gracz może w każdej chwili odejść od stołu. Rozstrzygnięcia mówią, co się dzieje z jego kartami i z atakiem na niego. Kto zostanie sam, wygrywa.
needs: [turn.order, win.first]
contradicts:
  play-on: the last player at the table wins in one, and comes last in the other.
remove: [win.one_winner]

rulings:
  leaver_cards:
    text: {en: "Where do the cards of a player who leaves go?", pl: "Dokąd trafiają karty gracza, który odchodzi?"}
    values:
      under_draw_pile: {en: Under the draw pile., pl: Pod stos doboru.}
      under_play_pile: {en: Under the play pile., pl: Pod stos gry.}
      reshuffled: {en: "Into a reshuffle of both piles, which leaves the top card.", pl: "Tasuje się je z oboma stosami, bez wierzchniej karty."}
      kept: {en: "Nowhere: they stay in that hand, out of play.", pl: "Nigdzie: zostają w jego ręce, poza grą."}
  leaver_attack:
    text: {en: "What becomes of an attack whose victim leaves?", pl: "Co się dzieje z atakiem, gdy zaatakowany odchodzi?"}
    values:
      passes_on: {en: It goes to the next player., pl: Przechodzi na następnego gracza.}
      lapses: {en: It is over., pl: Wygasa.}
  two_left:
    text: {en: "Is it a game for two when all but two have left?", pl: "Czy gdy zostaną dwie osoby, jest to gra we dwoje?"}
    values:
      game_for_two: {en: "Yes: the ruling on a Baleryna for two applies.", pl: "Tak: obowiązuje rozstrzygnięcie o Balerynie w grze we dwoje."}
      as_before: {en: No., pl: Nie.}

variables:
  gone:
    type: flag
    each: seat
    key: left
    loaded: false
    final: true
    means: {en: The player has left the game., pl: Gracz odszedł od stołu.}

definitions:
  next:
    of: {who: seat}
    is: >-
      if direction is clockwise then (first seat s left of who where not gone of s)
      else first seat s right of who where not gone of s
    rule: turn.order
    means: {en: The nearest player in the direction of play who has not left., pl: "Najbliższy gracz zgodnie z kierunkiem gry, który nie odszedł."}
  followed:
    of: {who: seat}
    is: turn is next of who
    means: {en: The mover is the next player who has not left., pl: "Turę ma następny gracz, który nie odszedł."}
  staying:
    is: number of seats s where not gone of s
    means: {en: How many players have not left., pl: "Liczba graczy, którzy nie odeszli."}
  set_aside:
    is: sum of size of hand of s for every seat s where gone of s
    means: {en: How many cards the players who have left hold., pl: "Liczba kart w rękach graczy, którzy odeszli."}
  # Other variants and `uno` declare these in the same words, so that each can read what the others extend.
  colour_due:
    is: no
    means: {en: The mover has to name a colour before anything else., pl: Gracz musi najpierw wybrać kolor.}
  open_to_challenge:
    is: no
    means: {en: The victim of a card with no colour may challenge it., pl: Zaatakowany kartą bez koloru może ją sprawdzić.}
  left_to_give_in:
    is: >-
      attack is not none and winner is nobody and unanswerable_attack is automatic and turn is defenceless
      and not colour_due and not (colour of top is none and open_to_challenge)
    means: {en: The attack has come to a player who gives in at once., pl: "Atak trafił na gracza, który ponosi karę od razu."}

actions:
  leave:
    verb: {en: leaves, pl: odchodzi}
    means: {en: Leave the game for good., pl: Odejście od stołu na stałe.}
    steps: [go, shuffle, hand_on, aftermath]

# Nothing is owed to a player who has left, so no pile is reshuffled for them.
events:
  takes:
    fixed:
      owed: if count > size of draw_pile and not gone of who then count - size of draw_pile else 0
      emptying: count >= size of draw_pile and size of draw_pile > 0 and not gone of who

phrases:
  leave: {en: "{seat} leaves", pl: "{seat} odchodzi"}
  may leave: {en: leave, pl: odejść od stołu}
  go of leave: {en: "when {seat} leaves", pl: "gdy {seat} odchodzi"}
  shuffle of leave: {en: "once {seat} has put down their cards to leave", pl: "gdy {seat} odłoży karty i odejdzie"}
  hand_on of leave: {en: "once {seat} has left", pl: "gdy {seat} odejdzie"}
  aftermath of leave: {en: "once {seat} has left and the turn has moved on", pl: "gdy {seat} odejdzie, a gra potoczy się dalej"}
  gone: {en: "{seat} has left", pl: "{seat} odszedł od stołu"}
  not gone: {en: "{seat} has not left", pl: "{seat} nie odszedł od stołu"}
  staying: {en: the number of players who have not left, pl: liczba graczy przy stole|liczby graczy przy stole|liczbę graczy przy stole}
  set_aside: {en: the number of cards held by those who have left, pl: liczba kart poza grą|liczby kart poza grą|liczbę kart poza grą}
  colour_due: {en: a colour is still to be named, pl: trzeba jeszcze wybrać kolor}
  not colour_due: {en: no colour is still to be named, pl: nie czeka się na wybór koloru}
  open_to_challenge: {en: a challenge is possible, pl: sprawdzenie jest możliwe}
  not open_to_challenge: {en: no challenge is possible, pl: sprawdzenie nie jest możliwe}
  left_to_give_in: {en: the attack is one that is served at once, pl: karę za ten atak wymierza się od razu}

rules:
  - id: turn.leave
    title: {en: Leaving the game, pl: Odejście z gry}
    source: {variant: leaving}
    text:
      en: >-
        A player may leave at any time. Their cards {if leaver_cards is under_draw_pile}go under the draw
        pile{else if leaver_cards is under_play_pile}go under the play pile{else if leaver_cards is reshuffled}are
        shuffled with both piles, but for the top card{else}are out of play{end if}. An attack on them
        {if leaver_attack is passes_on}goes to the next player{else}is over{end if}. The last one left wins.
      pl: >-
        Gracz może w każdej chwili odejść od stołu. Jego karty {if leaver_cards is under_draw_pile}trafiają pod stos
        doboru{else if leaver_cards is under_play_pile}trafiają pod stos gry{else if leaver_cards is reshuffled}tasuje
        się z oboma stosami, bez wierzchniej karty{else}wypadają z gry{end if}. Atak na niego
        {if leaver_attack is passes_on}przechodzi na następnego gracza{else}wygasa{end if}. Kto zostanie sam, wygrywa.
    notes:
      - mark: variant
        en: Leaving is not a move.{if score.round} A round that is won this way scores no points.{end if}
        pl: Odejście nie jest ruchem.{if score.round} Za tak wygraną rundę nie ma punktów.{end if}
    clauses:
      - {action: leave, allow: yes}
      - {action: leave, step: go, then: [set gone of seat to yes]}
      - {action: leave, step: go, when: leaver_cards is under_draw_pile, then: [move all from hand of seat to draw_pile]}
      # Both are picked up at once, and the pile is put back on top of the hand.
      - action: leave
        step: go
        when: leaver_cards is one of under_play_pile, reshuffled
        then: [move all from hand of seat to play_pile, move all from play_pile to play_pile]
      - {action: leave, step: shuffle, when: leaver_cards is reshuffled, then: [shuffle play_pile into draw_pile]}
      - {action: leave, step: hand_on, when: staying is 1, then: [set winner to next of seat]}
      - action: leave
        step: hand_on
        when: seat is turn and (attack is none or colour_due or leaver_attack is passes_on)
        then: [seat ends_turn]
      # Giving in ends the attack, and costs nothing to one who has left.
      - action: leave
        step: hand_on
        when: seat is turn and attack is not none and not colour_due and leaver_attack is lapses
        then: [seat gives_in]
      - {action: leave, step: aftermath, when: seat is old turn and left_to_give_in, then: [turn gives_in]}
    examples:
      - name: {en: the attack goes to the next player, pl: atak przechodzi na następnego gracza}
        table: {top: green-3, hands: [[green-chrapek, red-1, red-2], [red-4], [blue-0]]}
        actions: [0 plays green-chrapek, 1 leaves, 2 accepts]
        expect: {hand_sizes: [2, 0, 1], turn: 0}
      - name: {en: the last one left wins, pl: "kto zostaje sam, wygrywa"}
        table: {top: green-3, hands: [[red-1], [red-4], [blue-0]]}
        actions: [2 leaves, 0 leaves]
        expect: {winner: 1}

  - id: turn.empty_seat
    title: {en: An empty seat, pl: Puste miejsce}
    source: {variant: leaving}
    text:
      en: A player who has left is passed over, does nothing more, cannot be caught and draws no cards.
      pl: Gracza, który odszedł, pomija się. Nic już nie robi, nie można go złapać i nie dobiera kart.
    clauses:
      - {action: every, require: not gone of seat}
      - {action: catch, when: leaver_cards is kept, require: not gone of target}
      - {event: takes, step: first, when: gone of who, instead_of: takes}
      # An interception hands the turn to the left, whoever sits there.
      - event: begins_turn
        when: staying < players
        instead_of: begins_turn
        then: [set turn to if gone of who then (first seat s left of who where not gone of s) else who]
      - action: play
        step: hand_on
        when: >-
          value of card is baleryna and players > 2 and staying is 2 and not intercepting
          and baleryna_for_two is repeats and two_left is game_for_two
        instead_of: turn.order
        then: [seat begins_turn]
      # Variants that move cards between hands know nothing of a hand that is out of play.
      - {action: play, step: effect, unspecified: leaver_cards is kept and set_aside is not old set_aside}
    examples:
      - name: {en: the turn passes an empty seat, pl: kolejka omija puste miejsce}
        table: {top: green-3, hands: [[green-5, red-1], [red-4], [blue-0]]}
        actions: [1 leaves, 0 plays green-5, {do: 1 catches 0, refused: turn.empty_seat}]
        expect: {turn: 2}

exceptions:
  - {theorems: card.choice_ends_the_turn, premises: [3], when: old cut_in and gone of left of seat}
  - history: victim
    after: play
    when: staying < players
    is: if seat is not old turn and intercept_next is left then (first seat s left of seat where not gone of s) else next of seat
  - theorems: [turn.after_play, turn.after_interception]
    after: play
    when: staying < players and value of card is one of chrapek, zarlok and attack is none
  - {theorems: call.until_the_next_move, premises: [5], when: staying < players}
  - {history: chain, after: leave, when: attack is none, is: 0}
  - {theorems: [call.silence_is_caught, stack.attacks_the_next, call.lapse_is_caught, card.hands_change_places], after: play, when: staying < players}
  - {theorems: call.until_the_next_move, after: [accept, slap, speak, break_rule], when: staying < players}
  - theorems: [card.silence_lasts, card.one_slap_each, card.rule_stays]
    after: [speak, slap, break_rule]
    when: gone of seat
  - {theorems: intercept.who_and_when, after: play, when: gone of seat}
  - {theorems: turn.after_interception, after: play, when: gone of left of seat}
  - {theorems: turn.after_play, after: play, when: value of card is baleryna and staying is 2 and turn is seat}
  - {theorems: [call.false_catch_costs, turn.wrong_move_costs], after: every, when: gone of seat}
  - {theorems: score.only_the_winner_gains, after: every, when: staying < players and winner is not nobody}
  - {theorems: card.loser_pays, when: staying < players}
  - {theorems: card.loser_pays, after: challenge, when: staying < players}

theorems:
  - id: turn.mover_stays
    invariant: turn_order
    about: [turn.leave, turn.empty_seat]
    text:
      en: >-
        The turn is never with a player who has left, and such a player holds no cards, unless the ruling lets them keep
        some. Leaving changes no other hand, unless an attack passes on and is served at once.
      pl: >-
        Na gracza, który odszedł, nigdy nie przypada kolej. Nie ma on też kart, chyba że według rozstrzygnięcia je
        zachowuje. Odejście nie zmienia innych rąk, chyba że atak przechodzi dalej i działa od razu.
    always: not gone of turn and (leaver_cards is kept or for every seat s, gone of s implies size of hand of s is 0)
    steps:
      - {after: every, then: "for every seat s, old gone of s implies gone of s"}
      - after: leave
        then: >-
          gone of seat and top is old top and direction is old direction
          and if seat is not old turn then turn is old turn and attack is old attack
          else old attack is not none or seat is followed
      - after: leave
        given: seat is not turn or attack is none or new attack is not none or leaver_attack is lapses and not colour_due
        then: for every seat s, s is seat and leaver_cards is not kept or size of hand of s is old size of hand of s
  - id: win.last_one_left
    invariant: turn_order
    about: [turn.leave, win.first]
    text:
      en: The winner has not left, and has either no cards or no opponent. Until then two players stay at least, and all hold cards.
      pl: Zwycięzca nie odszedł od stołu i nie ma kart albo przeciwników. Do tego czasu zostaje co najmniej dwóch graczy i każdy z nich ma karty.
    always: >-
      if winner is nobody then staying >= 2 and for every seat s, gone of s or size of hand of s > 0
      else not gone of winner and (size of hand of winner is 0 or staying is 1)
