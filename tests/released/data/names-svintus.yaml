# Uses every name of `svintus` in release 1.0.0. It is loaded and never played. The test adds `extends`.
format: 1
remove:
  [cards.conserved, cards.in_bounds, pile.top_stays, refusal.changes_nothing, game.no_deadlock, win.one_winner,
   win.is_final, turn.one_mover, turn.after_play, turn.after_interception, turn.after_draw,
   turn.after_pass_or_accept, turn.only_baleryna_reverses, turn.reports_move_nothing,
   turn.interception_needs_a_copy, turn.one_thing_waits, stack.counts_this_attack, stack.zarlok_costs,
   stack.automatic_costs, stack.chrapek_costs, stack.kinds_never_mix, call.protects, call.caught_once,
   call.catch_costs, turn.wrong_move_costs, score.only_the_winner_gains, score.one_champion]
rules:
  - id: house.names
    text: Every name.
    clauses:
      # Actions, events and the deal: their steps, fields and fixed names.
      - {action: play, step: begin, concerns: yes}
      - {action: play, step: lay, concerns: yes}
      - {action: play, step: effect, concerns: yes}
      - {action: play, step: hand_on, concerns: yes}
      - {action: play, step: aftermath, concerns: yes}
      - {action: play, step: score, concerns: yes}
      - {action: play, step: match, concerns: yes}
      - {action: play, step: refused, then: [set turn to seat]}
      - {action: play, step: begin, concerns: left of seat is nobody}
      - {action: play, step: begin, concerns: card is green-7}
      - {action: play, step: begin, concerns: named_colour is red}
      - {action: play, step: begin, concerns: (call) is yes}
      - {action: play, step: begin, concerns: intercepting is yes}
      - {action: draw, step: begin, concerns: yes}
      - {action: draw, step: take, concerns: yes}
      - {action: draw, step: look, concerns: yes}
      - {action: draw, step: refused, then: [set turn to seat]}
      - {action: draw, step: begin, concerns: left of seat is nobody}
      - {action: pass, step: begin, concerns: yes}
      - {action: pass, step: hand_on, concerns: yes}
      - {action: pass, step: refused, then: [set turn to seat]}
      - {action: pass, step: begin, concerns: left of seat is nobody}
      - {action: accept, step: begin, concerns: yes}
      - {action: accept, step: serve, concerns: yes}
      - {action: accept, step: refused, then: [set turn to seat]}
      - {action: accept, step: begin, concerns: left of seat is nobody}
      - {action: catch, step: penalty, concerns: yes}
      - {action: catch, step: refused, then: [set turn to seat]}
      - {action: catch, step: penalty, concerns: left of seat is nobody}
      - {action: catch, step: penalty, concerns: left of target is nobody}
      - {action: slap, step: penalty, concerns: yes}
      - {action: slap, step: refused, then: [set turn to seat]}
      - {action: slap, step: penalty, concerns: left of seat is nobody}
      - {action: speak, step: penalty, concerns: yes}
      - {action: speak, step: refused, then: [set turn to seat]}
      - {action: speak, step: penalty, concerns: left of seat is nobody}
      - {action: break_rule, step: penalty, concerns: yes}
      - {action: break_rule, step: refused, then: [set turn to seat]}
      - {action: break_rule, step: penalty, concerns: left of seat is nobody}
      - {event: takes, step: first, concerns: yes}
      - {event: takes, step: refill, concerns: yes}
      - {event: takes, step: rest, concerns: yes}
      - {event: takes, step: first, concerns: left of who is nobody}
      - {event: takes, step: first, concerns: count + 1 > 0}
      - {event: takes, step: first, concerns: owed + 1 > 0}
      - {event: takes, step: first, concerns: emptying is yes}
      - {event: gives_in, step: pay, concerns: yes}
      - {event: gives_in, step: pay, concerns: left of who is nobody}
      - {event: ends_turn, step: hand_on, concerns: yes}
      - {event: ends_turn, step: hand_on, concerns: left of who is nobody}
      - {event: begins_turn, step: begin, concerns: yes}
      - {event: begins_turn, step: begin, concerns: left of who is nobody}
      - {event: errs, step: pay, concerns: yes}
      - {event: errs, step: hand_on, concerns: yes}
      - {event: errs, step: pay, concerns: left of who is nobody}
      - {action: deal, step: hands, concerns: yes}
      - {action: deal, step: turn_up, concerns: yes}
      - {action: deal, step: begin, concerns: yes}
      - {action: deal, step: opening, concerns: yes}
      - {action: deal, step: aftermath, concerns: yes}
      - {action: deal, step: hands, concerns: left of seat is nobody}
      # Events are raised with their fields in order.
      - {action: speak, then: [seat takes 1]}
      - {action: speak, then: [seat gives_in]}
      - {action: speak, then: [seat ends_turn]}
      - {action: speak, then: [seat begins_turn]}
      - {action: speak, then: [seat errs]}
      # Variables.
      - {action: draw, require: left of turn is nobody}
      - {action: draw, require: colour is red}
      - {action: draw, require: direction is clockwise}
      - {action: draw, require: left of winner is nobody}
      - {action: draw, require: attack is 0}
      - {action: draw, require: attack_size + 1 > 0}
      - {action: draw, require: (has_drawn) is yes}
      - {action: draw, require: drawn is green-7}
      - {action: draw, require: left of forgetful is nobody}
      - {action: draw, require: left of laid_by is nobody}
      - {action: draw, require: (just_played) is yes}
      - {action: draw, require: left of silencer is nobody}
      - {action: draw, require: (slap_due) is yes}
      - {action: draw, require: (rule_invented) is yes}
      - {action: draw, require: score of seat + 1 > 0}
      - {action: draw, require: left of match_winner is nobody}
      # Definitions.
      - {action: draw, require: left of next of seat is nobody}
      - {action: draw, require: top is matching}
      - {action: draw, require: top is answering}
      - {action: draw, require: seat is defenceless}
      - {action: draw, require: top is numbered}
      - {action: draw, require: gap of seat + 1 > 0}
      - {action: draw, require: seat is followed}
      - {action: draw, require: payable of 1 + 1 > 0}
      - {action: draw, require: match_target + 1 > 0}
      - {extend: matching, with: card is top}
      - {extend: answering, with: card is top}
      # Constants.
      - {action: draw, require: hand_size > 0}
      - {action: draw, require: zarlok_draw > 0}
      - {action: draw, require: catch_penalty > 0}
      - {action: draw, require: speak_penalty > 0}
      - {action: draw, require: slap_penalty > 0}
      - {action: draw, require: breach_penalty > 0}
      - {action: draw, require: wrong_move_penalty > 0}
      - {action: draw, require: target_for_two > 0}
      - {action: draw, require: target_up_to_four > 0}
      - {action: draw, require: target_up_to_seven > 0}
      - {action: draw, require: target_for_more > 0}
      # Choices, colours and values of cards.
      - {action: draw, require: "direction is one of clockwise, counterclockwise"}
      - {action: draw, require: "colour of top is one of red, orange, green, blue"}
      - {action: draw, require: "value of top is one of 0, 1, 2, 3, 4, 5, 6, 7"}
      - {action: draw, require: "value of top is one of zarlok, chrapek, baleryna, milczek, stompek, bystrzak, barwnik"}
      # Rulings and their values.
      - {action: draw, require: intercept_next is left or intercept_next is direction}
      - {action: draw, require: intercept_window is next_move or intercept_window is while_on_top}
      - {action: draw, require: intercept_self is refused or intercept_self is allowed}
      - {action: draw, require: intercept_barwnik is allowed or intercept_barwnik is refused}
      - {action: draw, require: intercepted_zarlok is adds or intercepted_zarlok is restarts}
      - {action: draw, require: baleryna_for_two is passes or baleryna_for_two is repeats}
      - {action: draw, require: last_zarlok is ignored or last_zarlok is served}
      - {action: draw, require: unplayable_draw is waits or unplayable_draw is ends_turn}
      - {action: draw, require: unanswerable_attack is waits or unanswerable_attack is automatic}
      - {action: draw, require: reshuffle is when_needed or reshuffle is when_emptied}
      - {action: draw, require: opener is any or opener is number}
      - {action: draw, require: opener_effect is none or opener_effect is applies}
      - {action: draw, require: exhausted_draw is ends_turn or exhausted_draw is waits}
      - {action: draw, require: catch_after_lost_turn is closed or catch_after_lost_turn is open}
      - {action: draw, require: opening_victim is gives_in or opening_victim is waits}
      - {action: draw, require: wrong_move is penalty or wrong_move is refused}
theorems:
  - id: house.history
    text: Every rule, and the history.
    about:
      [setup.deck, setup.deal, setup.starter, setup.opener, turn.order, turn.lay, turn.match, turn.draw, turn.drawn,
       call.needed, call.catch, call.window, intercept.copy, intercept.window, intercept.next, stack.answer,
       stack.chrapek, stack.zarlok, card.baleryna, card.barwnik, card.milczek, card.stompek, pile.reshuffle,
       pile.exhausted, win.first, win.final, table.conserved, table.refusal, turn.wrong_move, score.round,
       score.match]
    steps:
      - {after: draw, then: chain + 1 > 0}
      - {after: draw, then: (called of seat) is yes}
      - {after: draw, then: (caught of seat) is yes}
