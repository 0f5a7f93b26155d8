constants:
  draw_four_penalty: 4
  challenge_penalty: 2

rulings:
  draw_four_bluff:
    text: {en: "May a Wild Draw Four be played from a hand that has the colour to match?", pl: "Czy Jokera Plus Cztery wolno zagrać, mając kartę w obowiązującym kolorze?"}
    values:
      allowed: {en: "Yes, at the risk of any challenge.", pl: "Tak, choć grozi to sprawdzeniem."}
      refused: {en: "No: it does not match then. So there is nothing to challenge.", pl: "Nie: wtedy nie pasuje. Nie ma więc czego sprawdzać."}

variables:
  draw_fours:
    type: number
    means: {en: How many Wild Draw Fours the waiting attack counts., pl: Liczba Jokerów Plus Cztery w trwającym ataku.}
  bluffer:
    type: seat or nobody
    means: {en: Who laid the latest Wild Draw Four while holding the colour., pl: "Gracz, który położył ostatniego Jokera Plus Cztery, mając obowiązujący kolor."}

definitions:
  open_to_challenge:
    is: no
    means: {en: The victim of a card with no colour may challenge it., pl: Zaatakowany kartą bez koloru może ją sprawdzić.}
  holding_the_colour:
    of: {who: seat}
    is: colour is not none and for some card held in hand of who, colour of held is colour
    means: {en: The player has a card of the colour to match., pl: Gracz ma kartę w obowiązującym kolorze.}

actions:
  challenge:
    verb: {en: challenges, pl: sprawdza}
    means: {en: Doubt a Wild Draw Four., pl: Sprawdzenie Jokera Plus Cztery.}
    steps: [begin, settle]

phrases:
  may challenge: {en: "challenge", pl: "sprawdzić Jokera Plus Cztery"}
  begin of challenge: {en: "just before {seat} challenges", pl: "tuż przed tym, jak {seat} sprawdzi"}
  settle of challenge: {en: "when {seat} challenges", pl: "gdy {seat} sprawdza"}
  draw_fours: {en: "the number of Wild Draw Fours in the attack", pl: "liczba Jokerów Plus Cztery w ataku|liczby Jokerów Plus Cztery w ataku|liczbę Jokerów Plus Cztery w ataku"}
  bluffer: {en: "the bluffer", pl: "blefujący|blefującego"}
  bluffer is nobody: {en: "it was no bluff", pl: "nie był to blef"}
  bluffer is not nobody: {en: "it was a bluff", pl: "był to blef"}
  set bluffer to nobody: {en: "it is no bluff", pl: "nie jest to blef"}
  set bluffer to X: {en: "{value} is bluffing", pl: "{value} blefuje"}
  open_to_challenge: {en: "a challenge is possible", pl: "sprawdzenie jest możliwe"}
  not open_to_challenge: {en: "no challenge is possible", pl: "sprawdzenie nie jest możliwe"}
  holding_the_colour: {en: "{who} holds the colour to match", pl: "{who} ma kartę w obowiązującym kolorze"}
  not holding_the_colour: {en: "{who} holds no card of the colour to match", pl: "{who} nie ma karty w obowiązującym kolorze"}

rules:
  # Whether a Wild Draw Four matches is for its own rule to say, even on another one.
  - id: turn.match
    title: {en: Matching, pl: Dopasowanie karty}
    source: {printed: "Mattel R2822, Let's Play"}
    text:
      en: The card has to match the top card of the play pile, in colour or in value.
      pl: Karta musi pasować kolorem albo wartością do tej, która leży na wierzchu stosu gry.
    notes:
      - mark: inferred
        en: Special cards of one kind have the same value.
        pl: Karty specjalne tego samego rodzaju mają tę samą wartość.
    clauses:
      - {action: play, require: card is matching or intercepting and card is top}
      - {extend: matching, with: colour of card is colour}
      - {extend: matching, with: value of card is value of top and value of card is not wild_draw_four}
    examples:
      - name: {en: a green card goes on a green 7, pl: na zieloną 7 pasuje zielona karta}
        table: {top: green-7, hands: [[green-2, blue-7, red-1], [red-2]]}
        actions: [0 plays green-2]
        expect: {top: green-2}
      - name: {en: so does a 7 of another colour, pl: pasuje też 7 w innym kolorze}
        table: {top: green-7, hands: [[green-2, blue-7, red-1], [red-2]]}
        actions: [0 plays blue-7]
        expect: {top: blue-7}
      - name: {en: a red 1 does not, pl: czerwona 1 nie pasuje}
        table: {top: green-7, hands: [[green-2, blue-7, red-1], [red-2]]}
        actions: [{do: 0 plays red-1, refused: turn.match}]

  - id: card.wild_draw_four
    title: {en: The Wild Draw Four, pl: Joker Plus Cztery}
    source: {inferred: "Game Boy guide, Action Cards"}
    card: wild_draw_four
    text:
      en: >-
        A Wild Draw Four {if card.wild}is played as a Wild is{else}matches every card, has its player name a colour{end if},
        and attacks. Giving in costs the turn and {draw_four_penalty|card|cards}.
      pl: >-
        Jokera Plus Cztery zagrywa się {if card.wild}jak Jokera{else}na każdą kartę, wybierając kolor{end if}, ale jest on
        atakiem. Kto go przyjmuje, traci turę i dobiera {draw_four_penalty|kartę|karty|kart}.
    notes:
      - mark: convention
        needs: stack.answer
        en: These add up{if stack.draw_two} as Draw Twos do{end if}.
        pl: Kary sumują się{if stack.draw_two} jak przy Plusach Dwa{end if}.
      - mark: ruling
        rulings: {last_draw_card: served}
        en: "{if not win.number_last}Played as the last card, it still makes its victim draw.{end if}"
        pl: "{if not win.number_last}Zagrany jako ostatnia karta też zmusza do dobrania.{end if}"
      - mark: ruling
        rulings: {draw_four_bluff: refused}
        en: It does not match while its player holds a card of the colour to be matched, and is never challenged.
        pl: Nie pasuje, dopóki gracz ma kartę w obowiązującym kolorze, i nigdy się go nie sprawdza.
    clauses:
      - extend: matching
        with: >-
          value of card is wild_draw_four
          and (draw_four_bluff is allowed or attack is not none or turn is not holding_the_colour)
      - {action: play, when: value of card is wild_draw_four, require: named_colour is not none}
      - action: play
        step: effect
        when: value of card is wild_draw_four
        instead_of: turn.lay
        then: [set colour to named_colour, set attack to wild_draw_four, add 1 to draw_fours]
      - {action: accept, allow: attack is wild_draw_four}
      - event: gives_in
        when: attack is wild_draw_four
        then: [who takes draw_four_penalty * draw_fours, set attack to none, set draw_fours to 0, who ends_turn]
      - action: play
        step: aftermath
        when: >-
          attack is wild_draw_four and if winner is not nobody then last_draw_card is served
          else not open_to_challenge and turn is defenceless and unanswerable_attack is automatic
        then: [turn gives_in]
    examples:
      - name: {en: four cards and the turn, pl: cztery karty i tura}
        table: {top: green-3, hands: [[wild_draw_four, red-1, red-2], [red-4], [blue-0]]}
        actions: [{do: 0 plays wild_draw_four, refused: card.wild_draw_four}, 0 plays wild_draw_four naming blue, 1 accepts]
        expect: {hand_sizes: [2, 5, 1], colour: blue, turn: 2}
      - name: {en: a green card rules it out, pl: zielona karta go wyklucza}
        rulings: {draw_four_bluff: refused}
        table: {top: green-3, hands: [[wild_draw_four, green-1, red-2], [red-4]]}
        actions: [{do: 0 plays wild_draw_four naming blue, refused: turn.match}]

  - id: card.challenge
    title: {en: The challenge, pl: Sprawdzenie}
    source: {inferred: "Game Boy guide, Action Cards"}
    optional: true
    text:
      en: >-
        {if draw_four_bluff is refused}Nobody challenges a Wild Draw Four.{else}The victim of a Wild Draw Four may challenge
        it. If its player held a card of the colour then to be matched, they draw the cards and the victim keeps the turn.
        If not, the victim gives in and draws {challenge_penalty|card|cards} more.{end if}
      pl: >-
        {if draw_four_bluff is refused}Jokera Plus Cztery się nie sprawdza.{else}Zaatakowany Jokerem Plus Cztery może go
        sprawdzić. Jeśli zagrywający miał kartę w obowiązującym wtedy kolorze, sam dobiera karę, a zaatakowany zachowuje
        turę. Jeśli nie, zaatakowany przyjmuje atak i dobiera jeszcze {challenge_penalty|kartę|karty|kart}.{end if}
    notes:
      - mark: inferred
        rulings: {draw_four_bluff: allowed}
        en: Either way the card stays, and so does the colour that was named. A challenge is a move, and ends the chance to catch.
        pl: W obu przypadkach karta i wybrany kolor zostają. Sprawdzenie jest ruchem i odbiera szansę złapania.
    clauses:
      - {extend: open_to_challenge, with: draw_four_bluff is allowed}
      - action: play
        step: effect
        when: value of card is wild_draw_four and draw_four_bluff is allowed
        then:
          - >-
            set bluffer to if colour is not none and (for some card held in hand of seat, colour of held is colour)
            then seat else nobody
      - {action: challenge, allow: draw_four_bluff is allowed and seat is turn and attack is wild_draw_four and not colour_due}
      - {action: challenge, step: begin, then: [set forgetful to nobody, set just_played to no]}
      - action: challenge
        step: settle
        when: bluffer is not nobody
        then: [bluffer takes draw_four_penalty * draw_fours, set attack to none, set draw_fours to 0]
      - {action: challenge, step: settle, when: bluffer is nobody, then: [seat gives_in, seat takes challenge_penalty]}
      - {action: challenge, concerns: yes}
      - action: play
        step: aftermath
        concerns: attack is wild_draw_four and winner is nobody and unanswerable_attack is automatic and draw_four_bluff is allowed
    examples:
      - name: {en: a bluff is called, pl: blef zostaje wykryty}
        table: {top: green-3, hands: [[wild_draw_four, green-1, red-2], [red-4], [blue-0]]}
        actions: [0 plays wild_draw_four naming blue, {do: 2 challenges, refused: card.challenge}, 1 challenges]
        expect: {hand_sizes: [6, 1, 1], colour: blue, turn: 1}
      - name: {en: a 3 of another colour is no bluff, pl: 3 w innym kolorze to nie blef}
        table: {top: green-3, hands: [[wild_draw_four, red-3, red-2], [red-4], [blue-0]]}
        actions: [0 plays wild_draw_four naming blue, 1 challenges]
        expect: {hand_sizes: [2, 7, 1], turn: 2}

exceptions:
  - {theorems: stack.kinds_never_mix, when: attack is wild_draw_four and value of top is wild_draw_four}
  - {theorems: [turn.after_play, turn.after_interception], after: play, when: value of card is wild_draw_four and attack is none}
  - {theorems: [stack.same_kind_answers, intercept.who_and_when], after: play, when: value of card is wild_draw_four and named_colour is none}
  - {theorems: turn.only_the_drawn_card, premises: [2], when: draw_four_bluff is refused and value of drawn is wild_draw_four}
  - {history: last_move_laid, after: challenge, is: no}

theorems:
  - id: card.draw_four_costs
    invariant: stacking
    about: [card.wild_draw_four]
    needs: [card.wild_draw_four]
    text:
      en: A Wild Draw Four gives the colour that is named. Its victim draws {draw_four_penalty|card|cards} for each, or all that are left.
      pl: Joker Plus Cztery nadaje wybrany kolor. Zaatakowany dobiera po {draw_four_penalty|kartę|karty|kart} za każdego albo wszystkie, które zostały.
    always: draw_fours >= 0 and (draw_fours > 0) is (attack is wild_draw_four)
    steps:
      - after: play
        given: value of card is wild_draw_four
        then: colour is not none and colour is named_colour and (attack is none or draw_fours is old draw_fours + 1)
      - after: accept
        given: value of top is wild_draw_four
        then: size of hand of seat - old size of hand of seat is old payable of (draw_four_penalty * draw_fours)

  - id: card.draw_four_served
    invariant: stacking
    about: [card.wild_draw_four]
    needs: [card.wild_draw_four]
    text:
      en: A Wild Draw Four that waits gives nobody a card. One that is served at once costs its victim alone the cards and the turn.
      pl: Joker Plus Cztery, który czeka, nikomu nie dodaje kart. Gdy działa od razu, karty i turę kosztuje tylko zaatakowanego.
    history:
      victim:
        type: seat or nobody
        means: {en: The player who comes after the one who made the latest play., pl: "Gracz następny po tym, który zagrał ostatni."}
        after:
          play: >-
            if direction is clockwise or seat is not old turn and intercept_next is left
            then left of seat else right of seat
    steps:
      - after: play
        given: value of card is wild_draw_four
        then: >-
          (attack is not none or winner is not nobody or victim is followed)
          and for every seat s, size of hand of s - old size of hand of s is (
          if s is seat then 0 - 1
          else if s is not victim or attack is not none then 0
          else old (if draw_four_penalty * (draw_fours + 1) < size of draw_pile + size of play_pile
          then draw_four_penalty * (draw_fours + 1) else size of draw_pile + size of play_pile))

  - id: card.no_bluff
    about: [card.wild_draw_four]
    needs: [card.wild_draw_four]
    text:
      en: Under the ruling that refuses a bluff, no mover starts an attack with a Wild Draw Four while holding the colour.
      pl: Przy rozstrzygnięciu, które zabrania blefu, nikt we własnej turze nie zaczyna ataku Jokerem Plus Cztery, mając obowiązujący kolor.
    steps:
      - after: play
        given: draw_four_bluff is refused and value of card is wild_draw_four and seat is turn and attack is none
        then: not old (colour is not none and for some card c in hand of seat, colour of c is colour)

  - id: card.loser_pays
    invariant: stacking
    about: [card.challenge]
    needs: [card.challenge]
    text:
      en: >-
        If the player of the card held the colour, they alone pay for the attack, and the challenger keeps the turn.
        Otherwise the challenger alone pays for the attack and the challenge, and loses the turn.
      pl: >-
        Jeśli zagrywający miał ten kolor, tylko on płaci za atak, a sprawdzający zachowuje turę. Inaczej tylko
        sprawdzający płaci, i za atak, i za sprawdzenie, oraz traci turę.
    history:
      held_the_colour:
        type: flag
        means: {en: The latest card's player held another of the colour to match., pl: Gracz zagrywający ostatnią kartę miał inną w obowiązującym kolorze.}
        after:
          play: old (colour is not none and for some card c in hand of seat, colour of c is colour)
    always: >-
      attack is not wild_draw_four or draw_four_bluff is refused
      or (bluffer is not nobody) is held_the_colour and (bluffer is nobody or (bluffer is turn) is colour_due)
    steps:
      - after: challenge
        then: >-
          not turn may accept and colour is old colour and direction is old direction and (turn is seat) is held_the_colour
          and size of hand of seat - old size of hand of seat
          is (if held_the_colour then 0 else old payable of (draw_four_penalty * draw_fours + challenge_penalty))
      - after: challenge
        then: >-
          (held_the_colour or seat is followed) and for every seat s, s is seat
          or size of hand of s - old size of hand of s is (if s is old bluffer then old payable of (draw_four_penalty * draw_fours) else 0)
      - {after: play, given: value of card is wild_draw_four and draw_four_bluff is allowed, then: bluffer is nobody or bluffer is seat}
