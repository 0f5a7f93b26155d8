"use strict";
// The extension `scores`. The ruleset supplies points(card) and matchTarget().

const scored = (Base) =>
  class extends Base {
    load(table) {
      super.load(table);
      this.scores = table.scores ? [...table.scores] : this.hands.map(() => 0);
      this.matchWinner = null;
    }

    dealtTable(request) {
      return { ...super.dealtTable(request), scores: request.scores };
    }

    view() {
      return { ...super.view(), scores: this.scores, match_winner: this.matchWinner };
    }

    win(seat) {
      super.win(seat);
      for (const card of this.hands.flat()) this.scores[seat] += this.points(card);
      if (this.scores[seat] >= this.matchTarget()) this.matchWinner = seat;
    }
  };

module.exports = { scored };
