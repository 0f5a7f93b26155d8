constants:
  wrong_move_penalty: 2

rulings:
  wrong_move:
    text: {en: "What does a wrong move cost?", pl: "Ile kosztuje niedozwolony ruch?"}
    values:
      penalty: {en: "Cards, and the turn if it was the player's.", pl: "Karty, a we własnej turze także tę turę."}
      refused: {en: "Nothing, as in most programs.", pl: "Nic, tak jak w większości programów."}

events:
  errs:
    means: {en: A player pays for a wrong move., pl: Gracz ponosi karę za niedozwolony ruch.}
    fields:
      who: {type: seat}
    steps: [pay, hand_on]

phrases:
  errs: {en: "{who} pays for a wrong move", pl: "{who} ponosi karę za niedozwolony ruch"}
  pay of errs: {en: "when {who} pays for a wrong move", pl: "gdy {who} ponosi karę za niedozwolony ruch"}
  hand_on of errs: {en: "when {who} has drawn for a wrong move", pl: "gdy {who} dobierze karę za niedozwolony ruch"}

rules:
  - id: turn.wrong_move
    title: {en: A wrong move, pl: Błędny ruch}
    source: inferred
    text:
      en: >-
        A wrong move is refused and costs {if wrong_move is refused}nothing.{else}{wrong_move_penalty|card|cards}.
        Whoever makes one in their own turn also loses the turn.{end if}
      pl: >-
        Niedozwolony ruch jest odrzucany i {if wrong_move is refused}nic nie kosztuje.{else}kosztuje
        {wrong_move_penalty|kartę|karty|kart}. Kto wykona go we własnej turze, traci także tę turę.{end if}
    notes:
      - mark: convention
        rulings: {wrong_move: penalty}
        en: A victim who loses the turn this way gives in to the attack. {if not call.false_catch}False catches and reports cost nothing.{end if}
        pl: Zaatakowany, który tak traci turę, przyjmuje atak. {if not call.false_catch}Błędne łapanie i zgłoszenia nic nie kosztują.{end if}
    clauses:
      - action: [play, draw, pass, accept]
        step: refused
        when: winner is nobody and wrong_move is penalty
        then: [seat errs]
      - {event: errs, step: pay, then: [who takes wrong_move_penalty]}
      - {event: errs, step: hand_on, when: who is turn and attack is none, then: [who ends_turn]}
      - {event: errs, step: hand_on, when: who is turn and attack is not none, then: [who gives_in]}
    examples:
      - name: {en: a wrong card costs two more and the turn, pl: zła karta kosztuje dwie kolejne i turę}
        table: {top: green-3, hands: [[red-1], [red-2]]}
        actions: [{do: 0 plays red-1, refused: turn.match}]
        expect: {hand_sizes: [3, 1], turn: 1}

  - id: table.refusal
    title: {en: Refused actions, pl: Niedozwolone działania}
    source: convention
    text:
      en: >-
        {if turn.wrong_move and wrong_move is penalty}Apart from the penalty for a wrong move{if call.false_catch} or a
        false catch{end if}, an{else if call.false_catch}Apart from the penalty for a false catch, an{else}An{end if}
        action that is refused changes nothing.
      pl: >-
        {if turn.wrong_move and wrong_move is penalty}Poza karą za niedozwolony ruch {if call.false_catch}albo błędne
        łapanie{end if} odrzucone{else if call.false_catch}Poza karą za błędne łapanie odrzucone{else}Odrzucone{end if}
        działanie niczego nie zmienia.
    law: refusal
    examples:
      - name: {en: a false catch is free, pl: błędne łapanie nic nie kosztuje}
        table: {top: green-3, hands: [[red-1], [red-2]]}
        actions: [{do: 0 catches 1, refused: call.catch}]
        expect: {hand_sizes: [1, 1], turn: 0}

history:
  chain:
    type: number
    means: {en: The Żarłoki laid since the last attack ended., pl: Żarłoki zagrane od końca poprzedniego ataku.}
    after:
      deal: if value of top is zarlok and attack is not none then 1 else 0
      accept: 0
      refused: if attack is none then 0 else old chain
      play: >-
        if value of card is not zarlok or attack is none then 0
        else if seat is not old turn and intercepted_zarlok is restarts then 1
        else old chain + 1

theorems:
  - id: refusal.changes_nothing
    invariant: conservation
    about: [table.refusal, turn.wrong_move]
    text:
      en: A refusal changes nothing unless it is a punished move.
      pl: Odrzucenie niczego nie zmienia, chyba że dotyczy karanego ruchu.
    steps:
      - {after: [catch, slap, speak, break_rule], outcome: refused, then: unchanged}
      - {after: [play, draw, pass, accept], outcome: refused, given: wrong_move is refused, then: unchanged}

  - id: turn.wrong_move_costs
    invariant: conservation
    about: [turn.wrong_move]
    text:
      en: A wrong move costs its player, and nobody else, the penalty. The mover's own also costs the turn and any waiting attack.
      pl: Karę za niedozwolony ruch dobiera tylko ten, kto go wykonał. We własnej turze traci też tę turę i płaci za trwający atak.
    steps:
      - after: [play, draw, pass, accept]
        outcome: refused
        given: winner is nobody and wrong_move is penalty
        then: >-
          direction is old direction and (if seat is old turn then seat is followed and attack is none and not has_drawn
          else turn is old turn and attack is old attack and has_drawn is old has_drawn)
          and for every seat s, size of hand of s - old size of hand of s is (
          if s is not seat then 0
          else old payable of (wrong_move_penalty + (if seat is turn then zarlok_draw * chain else 0)))

examples:
  turn.drawn:
    - name: {en: the card just drawn is played, pl: gracz zagrywa dobraną kartę}
      table: {top: green-3, draw_pile: [green-6], hands: [[green-5, red-1], [red-2]]}
      actions: [0 draws, 0 plays green-6]
      expect: {top: green-6, turn: 1}
    - name: {en: any other card is a wrong move, pl: każda inna karta to niedozwolony ruch}
      table: {top: green-3, draw_pile: [green-6], hands: [[green-5, red-1], [red-2]]}
      actions: [0 draws, {do: 0 plays green-5, refused: turn.drawn}]
