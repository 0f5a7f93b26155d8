constants:
  draw_four_penalty: 4
  challenge_penalty: 2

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
    means: {en: The victim of a Wild Draw Four may challenge it., pl: Zaatakowany może sprawdzić Jokera Plus Cztery.}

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

rules:
  - id: card.wild_draw_four
    source: {inferred: classic UNO}
    card: wild_draw_four
    text:
      en: A Wild Draw Four is played as a Wild is, and attacks. Giving in costs the turn and {draw_four_penalty|card|cards}.
      pl: Jokera Plus Cztery zagrywa się jak Jokera, ale jest on atakiem. Kto go przyjmuje, traci turę i dobiera {draw_four_penalty|kartę|karty|kart}.
    notes:
      - mark: convention
        needs: stack.answer
        en: These add up as Draw Twos do.
        pl: Kary sumują się jak przy Plusach Dwa.
      - mark: ruling
        rulings: {last_draw_card: served}
        en: Played as the last card, it still makes its victim draw.
        pl: Zagrany jako ostatnia karta też zmusza do dobrania.
    clauses:
      - {extend: matching, with: value of card is wild_draw_four}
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

  - id: card.challenge
    source: {inferred: classic UNO}
    optional: true
    text:
      en: >-
        The victim of a Wild Draw Four may challenge it. If its player held a card of the colour then to be matched, they
        draw the cards and the victim keeps the turn. If not, the victim gives in and draws {challenge_penalty|card|cards} more.
      pl: >-
        Zaatakowany Jokerem Plus Cztery może go sprawdzić. Jeśli zagrywający miał kartę w obowiązującym wtedy kolorze, sam
        dobiera karę, a zaatakowany zachowuje turę. Jeśli nie, zaatakowany przyjmuje atak i dobiera jeszcze {challenge_penalty|kartę|karty|kart}.
    notes:
      - mark: inferred
        en: Either way the card stays, and so does the colour that was named. A challenge is a move, and ends the chance to catch.
        pl: W obu przypadkach karta i wybrany kolor zostają. Sprawdzenie jest ruchem i odbiera szansę złapania.
    clauses:
      - {extend: open_to_challenge, with: yes}
      - action: play
        step: effect
        when: value of card is wild_draw_four
        then:
          - >-
            set bluffer to if colour is not none and (for some card held in hand of seat, colour of held is colour)
            then seat else nobody
      - {action: challenge, allow: seat is turn and attack is wild_draw_four}
      - {action: challenge, step: begin, then: [set forgetful to nobody, set just_played to no]}
      - action: challenge
        step: settle
        when: bluffer is not nobody
        then: [bluffer takes draw_four_penalty * draw_fours, set attack to none, set draw_fours to 0]
      - {action: challenge, step: settle, when: bluffer is nobody, then: [seat gives_in, seat takes challenge_penalty]}
      - {action: challenge, concerns: yes}
      - {action: play, step: aftermath, concerns: attack is wild_draw_four and winner is nobody and unanswerable_attack is automatic}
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
  - {history: last_move_laid, after: challenge, is: no}

theorems:
  - id: card.draw_four_costs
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

  - id: card.loser_pays
    about: [card.challenge]
    needs: [card.challenge]
    text:
      en: A challenger keeps the turn and draws nothing just when the card's player held the colour. Otherwise they pay for both.
      pl: Sprawdzający zachowuje turę i nic nie dobiera dokładnie wtedy, gdy zagrywający miał ten kolor. Inaczej płaci i za atak, i za sprawdzenie.
    history:
      held_the_colour:
        type: flag
        means: {en: The latest card's player held another of the colour to match., pl: Gracz zagrywający ostatnią kartę miał inną w obowiązującym kolorze.}
        after:
          play: old (colour is not none and for some card c in hand of seat, colour of c is colour)
    always: attack is not wild_draw_four or bluffer is not turn and (bluffer is not nobody) is held_the_colour
    steps:
      - after: challenge
        then: >-
          not turn may accept and colour is old colour and (turn is seat) is held_the_colour
          and size of hand of seat - old size of hand of seat
          is (if held_the_colour then 0 else old payable of (draw_four_penalty * draw_fours + challenge_penalty))
