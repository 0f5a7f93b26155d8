# For `prosiaki check --known-failures`. Write it again with --write-known-failures, which keeps the notes.
format: 1
failing:
  stack.zarlok: a chain costs only three cards
passing:
- setup.deck
- setup.deal
- setup.starter
- setup.opener
- turn.order
- turn.lay
- turn.match
- turn.draw
- turn.drawn
- call.needed
- call.catch
- call.window
- intercept.copy
- intercept.window
- intercept.next
- stack.answer
- stack.chrapek
- card.baleryna
- card.barwnik
- card.milczek
- card.stompek
- card.bystrzak
- pile.reshuffle
- pile.exhausted
- win.first
- win.final
- table.conserved
- table.refusal
