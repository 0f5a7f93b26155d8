title:
  en: A Barwnik is laid with no colour, and its player then sends `choose` with `colour`. No other move is allowed in between.
  pl: Barwnika kładzie się bez koloru, a kolor wybiera się zaraz potem, osobnym ruchem. W międzyczasie innych ruchów nie ma.
needs: [card.barwnik, turn.order]

rulings:
  colour_while_choosing:
    text: {en: "Which colour does the table show until one is chosen?", pl: "Jaki kolor widać na stole, zanim gracz wybierze nowy?"}
    values:
      blank: {en: None., pl: Żaden.}
      previous: {en: The one before the Barwnik., pl: Ten sprzed Barwnika.}
  unchosen_colour:
    text: {en: "Which colour holds if the player loses the turn before choosing?", pl: "Jaki kolor obowiązuje, gdy gracz straci turę przed wyborem?"}
    values:
      previous: {en: The one before the Barwnik., pl: Ten sprzed Barwnika.}
      red: {en: Always red., pl: Zawsze czerwony.}
      orange: {en: Always orange., pl: Zawsze drugi kolor talii.}
      green: {en: Always green., pl: Zawsze zielony.}
      blue: {en: Always blue., pl: Zawsze niebieski.}

variables:
  choosing:
    type: flag
    means: {en: The mover has laid a card that waits for its colour., pl: "Gracz położył kartę, która czeka na wybór koloru."}
  cut_in:
    type: flag
    means: {en: The card that waits for its colour was an interception., pl: Kartę czekającą na kolor zagrano poza kolejnością.}
  earlier_colour:
    type: colour or none
    means: {en: The colour before the card that waits for one., pl: Kolor sprzed karty czekającej na wybór koloru.}

# Other variants and `uno` declare these in the same words, so that each can read what the others extend.
definitions:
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
  play:
    fields:
      named_colour: {type: colour or none, key: colour, word: {en: naming, pl: i wybiera}, offered: no}
  choose:
    verb: {en: chooses, pl: wybiera}
    means: {en: Name the colour to match., pl: Wybór obowiązującego koloru.}
    move: true
    fields:
      named_colour: {type: colour, key: colour}
    steps: [name, hand_on, aftermath]

phrases:
  choose: {en: "{seat} chooses a colour", pl: "{seat} wybiera kolor"}
  may choose: {en: choose a colour, pl: wybrać kolor}
  name of choose: {en: "when {seat} chooses a colour", pl: "gdy {seat} wybiera kolor"}
  hand_on of choose: {en: "once {seat} has chosen a colour", pl: "gdy {seat} wybierze kolor"}
  aftermath of choose: {en: "once {seat} has chosen a colour and the turn has moved on", pl: "gdy {seat} wybierze kolor i zakończy turę"}
  choosing: {en: a card waits for its colour, pl: karta czeka na wybór koloru}
  not choosing: {en: no card waits for its colour, pl: żadna karta nie czeka na wybór koloru}
  set choosing to yes: {en: the card now waits for its colour, pl: karta czeka odtąd na wybór koloru}
  set choosing to no: {en: the card waits no longer, pl: karta już nie czeka}
  cut_in: {en: the card that waits was an interception, pl: czekającą kartę zagrano poza kolejnością}
  not cut_in: {en: the card that waits was played in turn, pl: czekającą kartę zagrano we własnej turze}
  earlier_colour: {en: the earlier colour, pl: poprzedni kolor|poprzedniego koloru|poprzedni kolor}
  colour_due: {en: a colour is still to be named, pl: trzeba jeszcze wybrać kolor}
  not colour_due: {en: no colour is still to be named, pl: nie czeka się na wybór koloru}
  open_to_challenge: {en: a challenge is possible, pl: sprawdzenie jest możliwe}
  not open_to_challenge: {en: no challenge is possible, pl: sprawdzenie nie jest możliwe}
  left_to_give_in: {en: the attack is one that is served at once, pl: karę za ten atak wymierza się od razu}

rules:
  - id: card.choose_colour
    title: {en: Choosing the colour, pl: Wybór koloru}
    source: {variant: choose-colour}
    text:
      en: A {if barwnik}Barwnik{else}colourless card{end if} is laid with no colour. Its player keeps the turn until they choose one, and nobody makes any other move.
      pl: >-
        {if barwnik}Barwnika{else}Bezbarwną kartę{end if} kładzie się bez koloru. Gracz zachowuje turę, aż wybierze
        kolor, a do tego czasu nikt nie wykonuje innego ruchu.
    notes:
      - mark: variant
        en: A colour named with the card means nothing. A catch need not wait, and a card that wins the game needs no colour.
        pl: Kolor podany razem z kartą nic nie znaczy. Łapać można od razu, a karta kończąca grę nie potrzebuje koloru.
    clauses:
      - {action: play, waive: [card.barwnik, card.wild_draw_four]}
      - {extend: colour_due, with: choosing}
      - action: play
        step: hand_on
        when: colour of card is none and winner is nobody
        instead_of: [turn.order, intercept.next]
        then:
          - set choosing to yes
          - set turn to seat
          - set has_drawn to no
          - set cut_in to intercepting
          - set earlier_colour to old colour
          - set colour to if colour_while_choosing is previous then old colour else none
      # An attack begins only when its colour is known.
      - action: play
        step: aftermath
        when: unanswerable_attack is automatic and not open_to_challenge and choosing and attack is not none
        instead_of: card.wild_draw_four
      - {action: [play, draw, accept], require: not choosing}
      - {action: choose, allow: choosing and seat is turn}
      - action: choose
        step: name
        when: choosing
        instead_of: setup.wild
        then: [set colour to named_colour, set choosing to no]
      - action: choose
        step: hand_on
        when: old choosing
        then:
          - (if cut_in and intercept_next is left then left of seat else next of seat) begins_turn
      - {action: choose, step: aftermath, when: left_to_give_in, then: [turn gives_in]}
      # A timeout, a departure or a punished move can end the turn first.
      - event: ends_turn
        when: choosing
        then:
          - set choosing to no
          - >-
            set colour to if unchosen_colour is previous then earlier_colour else if unchosen_colour is red then red
            else if unchosen_colour is orange then orange else if unchosen_colour is green then green else blue
    examples:
      - name: {en: the game waits for the colour, pl: gra czeka na wybór koloru}
        table: {top: green-3, hands: [[barwnik, red-1, red-2], [blue-4, red-5, red-6]]}
        actions:
          - {do: 0 plays barwnik, expect: {turn: 0, colour: null}}
          - {do: 1 chooses red, refused: card.choose_colour}
          - {do: 0 chooses blue, expect: {turn: 1, colour: blue}}
          - 1 plays blue-4
      - name: {en: a last Barwnik wins with no colour, pl: ostatni Barwnik wygrywa bez wyboru koloru}
        table: {top: green-3, hands: [[barwnik], [blue-4]]}
        actions: [0 plays barwnik]
        expect: {winner: 0}

exceptions:
  - {theorems: setup.colour_comes_first, premises: [3], when: old choosing}
  - theorems: [turn.after_play, turn.after_interception]
    after: play
    when: colour of card is none
  - {theorems: card.barwnik_gives_the_colour, premises: [1, 2]}
  - theorems: [intercept.who_and_when]
    after: play
    when: old choosing or colour of card is none
  - {theorems: turn.plays_if_able, after: play, when: old choosing}
  - {theorems: turn.no_match_is_left_drawn, after: draw, when: choosing}
  - {theorems: [win.places, setup.colour_comes_first], when: choosing}
  - {theorems: setup.colour_comes_first, when: winner is not nobody}
  - {theorems: card.draw_four_costs, premises: [1]}

theorems:
  - id: card.colour_comes_next
    invariant: turn_order
    about: [card.choose_colour]
    text:
      en: After a Barwnik that does not end the game, its player and nobody else can choose, and no card is laid or drawn first.
      pl: Gdy Barwnik nie kończy gry, kolor może wybrać tylko ten, kto go położył, a wcześniej nikt nie zagrywa ani nie dobiera.
    always: choosing implies colour of top is none and not has_drawn and not slap_due
    steps:
      - after: play
        given: value of card is barwnik and new winner is nobody
        then: choosing and for every seat s, (s may choose red) is (s is seat)
      - {after: [play, draw, pass, accept], then: not old choosing}
  - id: card.choice_ends_the_turn
    invariant: turn_order
    about: [card.choose_colour]
    text:
      en: >-
        The colour that is chosen holds. Unless an attack is then served at once, the choice moves no card and hands the
        turn to the next player.
      pl: >-
        Obowiązuje wybrany kolor. O ile atak nie działa wtedy od razu, wybór nie rusza żadnej karty i przekazuje turę
        następnemu graczowi.
    steps:
      - after: choose
        then: colour is named_colour and top is old top and direction is old direction and not choosing
      - after: choose
        given: choosing and (attack is none or new attack is not none)
        then: for every seat s, size of hand of s is old size of hand of s
      - after: choose
        given: choosing and (attack is none or new attack is not none)
        then: if old cut_in and intercept_next is left then gap of seat is 1 else seat is followed
  - id: win.places_while_choosing
    about: [card.choose_colour]
    needs: [win.play_on]
    text:
      en: While a colour is being chosen, just the players with no cards are out, and two are left at least.
      pl: Gdy trwa wybór koloru, miejsce ma każdy, kto pozbył się kart, i nikt inny, a w grze zostaje co najmniej dwóch graczy.
    always: >-
      not choosing or winner is nobody and players_out <= players - 2 and (players_out is 0 or for some seat s, place of s is 1)
      and for every seat s, place of s >= 0 and (place of s > 0) is (size of hand of s is 0)
