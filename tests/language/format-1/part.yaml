# Part of ruleset.yaml. Never edit it.
rules:
  - id: card.bell
    source: {house: Our kitchen}
    card: bell
    text: {en: "A bell wakes a player, who draws {bell_draw|card|cards}.", pl: "Obudzony dobiera {bell_draw|kartę|karty|kart}."}
    notes:
      - {mark: convention, en: The bell matches every card., pl: Dzwonek pasuje do każdej karty.}
    clauses:
      - {extend: matching, with: card is bell}
      - {action: play, step: effect, when: card is bell, instead_of: turn.lay, then: set colour to pink}
      - {action: ring, allow: top is bell and seat is not loud}
      - {action: [ring], when: own, require: own_bell is allowed}
      - {action: ring, step: wake, then: [target wakes bell_draw]}
      - {event: wakes, then: [who takes count]}
      - {action: ring, concerns: yes}
    examples:
      - name: a ring costs a card
        table: {top: green-3, hands: [[bell, red-1, red-2], [blue-0]]}
        actions: [{do: 0 rings at 1, refused: card.bell}, 0 plays bell, 0 rings at 1 sounding high]
        expect: {hand_sizes: [2, 2], rings: [2, 1], colour: pink}
  - id: table.conserved
    source: convention
    text: No card is lost.
    law: conservation
    examples:
      - deal: {players: 2}
        table: {top: green-3}
        expect: {draw_pile_size: 94}

theorems:
  - id: bell.is_remembered
    about: [card.bell]
    text: Whoever rings has rung.
    always: for every seat s, rang of s implies rings of s >= 1
    steps:
      - {after: ring, outcome: accepted, given: seat may ring target, then: rang of seat}
