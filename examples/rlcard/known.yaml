# How RLCard 1.2.0 differs from the uno.yaml beside this file. The patches are written from its games/uno/round.py.
format: 3
failures:
- rule: setup.opener
  kind: intended
  note: flip_top_card() picks the colour at random.
  patch:
    rules:
    - id: patch.opening_wild
      text: An opening Wild is given a random colour.
      clauses:
      - {action: deal, step: opening, unspecified: value of top is wild}

- rule: stack.draw_two
  kind: bug
  note: perform_top_card() deals the cards, and does not move the turn on.
  patch:
    rules:
    - id: patch.opening_draw_two
      text: An opening Draw Two costs the starter its cards, but not the turn.
      clauses:
      - action: deal
        step: opening
        when: value of top is draw_two
        instead_of: setup.opener
        then: [seat takes draw_two_penalty]

- rule: turn.auto_play
  kind: intended
  note: _perform_draw_action() picks the colour at random. A Wild Draw Four that is laid so attacks nobody.
  patch:
    rules:
    - id: patch.drawn_wild
      text: A drawn wild card is laid at once, in a random colour.
      clauses:
      - {action: draw, step: look, unspecified: last_dealt is not none and colour of last_dealt is none}

- rule: turn.drawn
  kind: bug
  note: _perform_draw_action() compares only the colours.
  patch:
    rules:
    - id: patch.drawn_value
      text: A drawn card that matches only by value is kept, and the turn ends.
      clauses:
      - action: draw
        step: look
        when: value of last_dealt is value of top and colour of last_dealt is not colour
        then: [seat ends_turn]

- rule: card.wild_draw_four
  kind: intended
  note: get_legal_actions() offers it only when it has nothing else to offer.
  patch:
    rules:
    - id: patch.draw_four_comes_last
      text: A Wild Draw Four is refused while any other card could be played.
      clauses:
      - action: play
        when: value of card is wild_draw_four
        require: not for some card held in hand of seat, value of held is not wild_draw_four and held is matching

- rule: pile.reshuffle
  kind: bug
  note: >-
    replace_deck() shuffles the whole play pile with whatever is left of the draw pile, before any card of a penalty is
    dealt. The card to match is then in a hand or in the draw pile.
  patch:
    rules:
    - id: patch.top_card_reshuffled
      text: A reshuffle takes the top card too, and leaves the play pile empty.
      clauses:
      - event: takes
        step: first
        unspecified: owed > 0 and owed <= size of play_pile and (count > 1 or size of play_pile > 1)

- rule: pile.exhausted
  kind: bug
  note: replace_deck() again, where it has only one card to shuffle.
  patch:
    rules:
    - id: patch.top_card_played_again
      text: A draw with no other card left takes the top card, which is then played again.
      clauses:
      - event: takes
        step: refill
        when: count is 1 and owed is 1 and size of play_pile is 1
        instead_of: pile.reshuffle
        then: [move top from play_pile to draw_pile]
  game:
    table: {top: green-skip, hands: [[red-1], [blue-1], [blue-2]], rest: 2}
    actions: [0 draws]

- rule: pile.exhausted
  kind: bug
  note: deal_cards() pops from an empty list.
  patch:
    rules:
    - id: patch.no_card_left
      text: Drawing more cards than both piles hold raises IndexError.
      clauses:
      - {event: takes, step: first, unspecified: owed > size of play_pile}

- rule: card.wild
  kind: bug
  note: get_state() shows `target.str`, which is made once, with the card.
  seen: expected seat 0 sees colour blue, found seat 0 sees colour yellow
  game:
    rulings: {unanswerable_attack: automatic}
    table:
      top: green-3
      hands:
      - [red-1, red-2, wild]
      - [blue-4]
      turn: 0
      colour: green
      direction: clockwise
    actions:
    - 0 plays wild naming blue
  engine: {result: view, wrong: colour}

gaps:
- {request: load, when: colour is none, note: The top card always has a colour.}
