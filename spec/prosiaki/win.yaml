rules:
  - id: win.first
    source: {printed: Cel gry}
    text:
      en: The first player to run out of cards wins on the spot, by an interception too.
      pl: Kto pierwszy pozbędzie się kart, od razu wygrywa, także przez przechwycenie.
    notes:
      - {mark: inferred, en: The win stands without an earlier call., pl: Wygrana nie wymaga wcześniejszego okrzyku.}
    clauses:
      - {action: play, step: effect, when: size of hand of seat is 0, then: [set winner to seat]}
      - action: play
        step: aftermath
        when: winner is not nobody and attack is zarlok and last_zarlok is served
        then: [turn gives_in]
    examples:
      - name: {en: a win by interception, pl: wygrana przez przechwycenie}
        table: {top: blue-3, hands: [[blue-5, red-1, red-2], [red-3], [blue-5]]}
        actions: [0 plays blue-5, 2 plays blue-5]
        expect: {winner: 2}

  - id: win.final
    source: {printed: Rozgrywka}
    text:
      en: The win ends the game.
      pl: Wygrana kończy grę.
    notes:
      - {mark: convention, en: Every later action is refused., pl: Każde późniejsze działanie jest odrzucane.}
    clauses:
      - {action: every, require: winner is nobody}
    examples:
      - name: {en: nobody plays on, pl: nikt nie gra dalej}
        table: {top: green-3, hands: [[green-5], [green-6]]}
        actions: [0 plays green-5, {do: 1 plays green-6, refused: win.final}]
        expect: {winner: 0}
