title:
  en: A player who did not call can be caught for as long as they hold one card.
  pl: Gracza, który nie zawołał, można złapać, dopóki ma jedną kartę.
needs: [call.needed, call.catch]
remove: [call.window]

rulings:
  catch_after_lost_turn: {quiet: true}

variables:
  uncalled:
    type: flag
    each: seat
    means: {en: The player's latest play left one card and came with no call., pl: Ostatnie zagranie zostawiło graczowi jedną kartę i odbyło się bez okrzyku.}

phrases:
  uncalled: {en: "{seat} owes a call", pl: "{seat} zalega z okrzykiem"}
  not uncalled: {en: "{seat} owes no call", pl: "{seat} nie zalega z okrzykiem"}

rules:
  - id: call.long_catch
    title: {en: A longer time for a catch, pl: Dłuższy czas na złapanie}
    source: {variant: long-catch}
    text:
      en: A player who did not call can be caught for as long as they hold one card, whatever moves follow.
      pl: Zapominalskiego można złapać, dopóki ma jedną kartę, bez względu na kolejne ruchy.
    notes:
      - mark: variant
        en: Several players can be open at once. Each lapse is still caught only once.
        pl: Zapominalskich może być kilku naraz. Za jedno przeoczenie nadal można złapać tylko raz.
    clauses:
      - action: play
        step: begin
        then: ["for every seat s, set uncalled of s to uncalled of s and size of hand of s is 1"]
      # The game remembers one lapse, so each is taken over from there.
      - action: play
        step: hand_on
        when: forgetful is seat or old (size of hand of seat is 1)
        then: [set uncalled of seat to forgetful is seat, set forgetful to nobody]
      - {action: catch, allow: uncalled of target and seat is not target and size of hand of target is 1}
      - {action: catch, then: [set uncalled of target to no]}
    examples:
      - name: {en: a catch two turns later, pl: złapanie dwie tury później}
        table: {top: green-3, hands: [[green-5, red-1], [green-6, red-2, red-3], [green-4, red-4, red-5]]}
        actions: [0 plays green-5, 1 plays green-6, 2 plays green-4, 1 catches 0, {do: 1 catches 2, refused: call.long_catch}]
      - name: {en: a later call makes up for a lapse, pl: późniejsze zawołanie naprawia przeoczenie}
        table: {top: green-3, draw_pile: [green-7], hands: [[green-5, red-1], [green-6, red-2, red-3]]}
        actions: [0 plays green-5, 1 plays green-6, 0 draws, 0 plays green-7 calling, {do: 1 catches 0, refused: call.long_catch}]
      - name: {en: a catch that brings no card still counts, pl: złapanie bez żadnej karty do dobrania też się liczy}
        table: {top: green-3, rest: 1, hands: [[barwnik, red-1], [red-2]]}
        actions: [0 plays barwnik naming blue, 1 draws, 1 catches 0, {do: 1 catches 0, refused: call.long_catch}]

theorems:
  - id: call.stays_open
    invariant: conservation
    about: [call.long_catch]
    text:
      en: No move of another player ends the chance to catch someone who keeps a single card.
      pl: Żaden ruch innego gracza nie odbiera szansy złapania kogoś, komu została jedna karta.
    always: forgetful is nobody and for every seat s, uncalled of s implies not called of s and not caught of s
    steps:
      - after: [play, draw, pass, accept]
        given: new winner is nobody
        then: >-
          for every seat s, s is not seat and size of hand of s is 1 and size of hand of seat > 0
          and old (seat may catch s) implies seat may catch s
