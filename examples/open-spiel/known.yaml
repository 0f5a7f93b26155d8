# How OpenSpiel 2.0.2 differs from the uno.yaml beside this file. The patches are written from its crazy_eights.cc.
format: 3
failures:
- rule: setup.deal
  kind: intended
  note: kNumInitialCardsForTwoPlayers and kNumInitialCards.
  patch:
    rules:
    - id: patch.five_cards
      text: Three or more players are dealt 5 cards each.
      clauses:
      - {action: deal, step: hands, when: players > 2, instead_of: setup.deal, then: [deal 5 to everyone]}

- rule: setup.opener
  kind: intended
  note: ApplyDealAction() puts an eight back. No one deal shows that, but the test of the shuffle does.
  patch:
    rules:
    - id: patch.no_opening_wild
      text: A Wild never opens the play pile.
      clauses:
      - action: deal
        step: turn_up
        when: opener is any
        instead_of: setup.deal
        then: [turn up until a card c where value of c is not wild]

- rule: setup.reverse
  kind: intended
  note: ApplyDealAction() takes the opening card for the dealer's play.
  patch:
    rules:
    - id: patch.opening_reverse
      text: After an opening Reverse, the player on the dealer's right moves first.
      clauses:
      - {action: deal, step: aftermath, when: value of top is reverse, then: [right of right of seat begins_turn]}

- rule: card.wild
  kind: intended
  note: ApplyPlayAction() ends the game before it asks for the suit.
  patch:
    rules:
    - id: patch.last_wild
      text: A Wild that wins the game needs no colour.
      clauses:
      - {action: play, when: size of hand of seat is 1, waive: card.wild}

- rule: pile.exhausted
  kind: intended
  note: PlayLegalActions() offers a draw only while cards are left.
  patch:
    rules:
    - id: patch.no_empty_draw
      text: With no card left to draw, a draw is refused.
      clauses:
      - {action: draw, require: size of draw_pile > 0}

- rule: turn.drawn
  kind: intended
  note: PlayLegalActions() offers a pass whenever no card is left.
  patch:
    rules:
    - id: patch.free_pass
      text: With no card left to draw, the mover may pass without a draw.
      clauses:
      - {action: pass, allow: size of draw_pile is 0}

- rule: pile.reshuffle
  kind: intended
  note: ApplyPlayAction() calls Reshuffle() too.
  patch:
    rules:
    - id: patch.refilled_by_a_play
      text: An empty draw pile is refilled as soon as a card is covered.
      clauses:
      - {action: play, step: effect, when: size of draw_pile is 0, then: [shuffle play_pile into draw_pile]}

- rule: win.first
  kind: intended
  note: num_passes_ counts them. A penalty that takes exactly the cards that are left counts as the first.
  patch:
    variables:
      passes: {type: number, means: The passes in a row that were made with no card left to draw.}
    over: winner is not nobody or passes > players
    rules:
    - id: patch.blocked
      text: With no card left to draw, one pass more than there are players ends the game with no winner.
      clauses:
      - {action: every, require: passes <= players}
      - {action: pass, step: begin, when: size of draw_pile is 0, then: [add 1 to passes]}
      - {action: play, step: begin, then: [set passes to 0]}
      - action: accept
        step: begin
        when: draw_two_penalty * attack_size is size of draw_pile + size of play_pile - 1
        then: [set passes to 1]
