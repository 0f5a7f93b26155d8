rulings:
  opening_reverse:
    text: {en: "Who moves first when an opening Reverse takes effect?", pl: "Kto zaczyna, gdy działa Nawrotka otwierająca stos?"}
    values:
      dealer: {en: "The dealer, who sits on the starter's right.", pl: "Rozdający, który siedzi po prawej stronie rozpoczynającego."}
      starter: {en: The starter., pl: Rozpoczynający.}
      right_of_dealer: {en: The player on the dealer's right., pl: Gracz po prawej stronie rozdającego.}

rules:
  - id: setup.deal
    title: {en: Dealing, pl: Rozdanie}
    source: {printed: "Mattel sheet, Set up"}
    text:
      en: >-
        Each player is dealt {hand_size|card|cards}. The rest, face down, are the draw pile. Its first
        {if opener is number}number{else if wild_draw_four}card that is no Wild Draw Four{else}card{end if} starts the play pile.
      pl: >-
        Każdy dostaje {hand_size|kartę|karty|kart}. Pozostałe, zakryte, tworzą stos doboru. Jedną z
        nich{if opener is number}, koniecznie z liczbą,{else if wild_draw_four}, byle nie Jokera Plus Cztery,{end if}
        odkrywa się jako początek stosu gry.
    clauses:
      - {action: deal, step: hands, then: [deal hand_size to everyone]}
      - {action: deal, step: turn_up, then: [turn up until a card c where value of c is not wild_draw_four]}
    examples:
      - name: {en: a deal for two, pl: rozdanie dla dwóch osób}
        deal: {players: 2, starter: 0}
        table: {top: green-7}
        expect: {hand_sizes: [7, 7], draw_pile_size: 93}

  - id: setup.reverse
    title: {en: An opening Reverse, pl: Nawrotka na początku gry}
    source: {inferred: "Scribd, step 3"}
    text:
      en: >-
        {if opener is number or opener_effect is none}A Reverse never decides who moves first.{else}After an opening Reverse
        the {if opening_reverse is dealer}dealer{else if opening_reverse is starter}starter{else}player on the dealer's
        right{end if} moves first, and play goes to the right.{end if}
      pl: >-
        {if opener is number or opener_effect is none}Nawrotka nigdy nie decyduje o tym, kto zaczyna.{else}Jeśli na początku
        gry odkryto Nawrotkę, pierwszy ruch ma {if opening_reverse is dealer}rozdający{else if opening_reverse is starter}rozpoczynający{else}gracz
        po prawej stronie rozdającego{end if}, a gra toczy się w prawo.{end if}
    clauses:
      - action: deal
        step: aftermath
        when: value of top is reverse and opener_effect is applies and opening_reverse is dealer
        then: [right of seat begins_turn]
      - action: deal
        step: aftermath
        when: value of top is reverse and opener_effect is applies and opening_reverse is right_of_dealer
        then: [right of right of seat begins_turn]
    examples:
      - name: {en: seat 2 has dealt, pl: rozdawał gracz 2}
        deal: {players: 3, starter: 0}
        table: {top: green-reverse}
        expect: {turn: 2, direction: counterclockwise}
      - name: {en: seat 1 sits on the dealer's right, pl: po prawej stronie rozdającego siedzi gracz 1}
        rulings: {opening_reverse: right_of_dealer}
        deal: {players: 3, starter: 0}
        table: {top: green-reverse}
        expect: {turn: 1, direction: counterclockwise}

examples:
  setup.deck:
    - name: {en: ten players leave 37 cards to draw, pl: przy dziesięciu graczach zostaje 37 kart do dobierania}
      deal: {players: 10, starter: 0}
      table: {top: green-7}
      expect: {draw_pile_size: 37}
  setup.opener:
    - name: {en: an opening Draw Two attacks the starter, pl: otwierający Plus Dwa atakuje rozpoczynającego}
      deal: {players: 2, starter: 0}
      table: {top: red-draw_two}
      actions: [0 accepts]
      expect: {hand_sizes: [9, 7], turn: 1}

exceptions:
  - theorems: setup.opening_card
    after: deal
    when: value of top is reverse and opener_effect is applies and opening_reverse is not starter
  - {theorems: setup.starter_begins, after: deal, when: value of top is reverse and opener_effect is applies and opening_reverse is not starter}

theorems:
  - id: setup.fit_to_open
    invariant: turn_order
    about: [setup.deal, setup.reverse]
    needs: [setup.deal, setup.reverse]
    text:
      en: No deal ends with a Wild Draw Four on top. Where an opening Reverse takes effect, the ruling says who begins.
      pl: Po rozdaniu na wierzchu nigdy nie leży Joker Plus Cztery. Gdy działa otwierająca Nawrotka, o tym, kto zaczyna, mówi rozstrzygnięcie.
    steps:
      - after: deal
        then: >-
          value of top is not wild_draw_four
          and (direction is counterclockwise) is (value of top is reverse and opener_effect is applies)
          and (direction is clockwise or gap of seat is (
          if opening_reverse is dealer then players - 1 else if opening_reverse is starter then 0 else players - 2))
