# How SkillUNO 1.16.1 differs from the uno.yaml beside this file. The patches are written from its uno/core.py.
format: 3
failures:
- rule: turn.lay
  kind: bug
  note: play_turn() sets the colour only for a card that was chosen from the hand.
  patch:
    rules:
    - id: patch.stale_colour
      text: A card that is played straight after it is drawn does not set the colour, unless it is wild.
      clauses:
      - {action: play, step: effect, when: has_drawn, instead_of: turn.lay}

- rule: pile.exhausted
  kind: bug
  note: reshuffle_from_discard() makes a lone top card the draw pile.
  patch:
    rules:
    - id: patch.top_card_drawn
      text: When no other card is left, the top card is drawn. A player who chose to draw may play it again.
      clauses:
      - event: takes
        step: rest
        when: owed > size of draw_pile
        after: pile.exhausted
        then: [move top from play_pile to hand of who]
      - action: draw
        step: look
        when: last_dealt is none
        instead_of: [pile.exhausted, turn.drawn]
        then: [set drawn to old top]
      - {action: play, when: top is none, waive: turn.match}

- rule: pile.exhausted
  kind: bug
  note: >-
    apply_add_cards() catches the deck's exception, and drops the cards drawn so far. That shows only after a winning
    card, since otherwise the next turn raises IndexError.
  patch:
    rules:
    - id: patch.cards_destroyed
      text: A last penalty that both piles together cannot cover destroys their cards.
      clauses:
      - event: takes
        step: first
        unspecified: winner is not nobody and count > size of draw_pile + size of play_pile
  game:
    table: {top: green-3, hands: [[wild_draw_four], [blue-1]], rest: 1}
    actions: [0 plays wild_draw_four naming red]

- rule: pile.exhausted
  kind: bug
  note: play_turn() reads the top of an empty list.
  patch:
    rules:
    - id: patch.no_top_card
      text: A turn that begins with no play pile raises IndexError.
      clauses:
      - {event: begins_turn, unspecified: top is none and winner is nobody}

gaps:
- {request: load, when: colour is none, note: There is always a colour to match.}
- request: play
  when: colour of card is none and named_colour is none
  note: It lays a wild card first, and then asks until it gets a colour.
