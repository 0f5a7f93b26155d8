rules:
  - id: win.first
    source: {printed: Cel gry}
    text:
      en: The first player to get rid of all their cards wins.
      pl: Wygrywa ten, kto pierwszy pozbędzie się wszystkich kart.
    notes:
      - mark: inferred
        en: The last card wins at once, even with no call before it.
        pl: Ostatnia karta daje wygraną od razu, nawet bez wcześniejszego okrzyku.
      - mark: inferred
        needs: intercept.copy
        en: It may be laid as an interception.
        pl: Można nią też przechwycić turę.
      - mark: ruling
        aside: true
        rulings: {last_zarlok: ignored}
        en: A winning Żarłok attacks nobody.
        pl: Żarłok zagrany jako ostatnia karta nikogo już nie atakuje.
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
      - mark: convention
        aside: true
        en: Every later action is refused.
        pl: Potem nie wolno już zrobić niczego.
    clauses:
      - {action: every, require: winner is nobody}
    examples:
      - name: {en: nobody plays on, pl: nikt nie gra dalej}
        table: {top: green-3, hands: [[green-5], [green-6]]}
        actions: [0 plays green-5, {do: 1 plays green-6, refused: win.final}]
        expect: {winner: 0}
