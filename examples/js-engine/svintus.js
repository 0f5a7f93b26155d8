"use strict";
// What Svintus adds to Prosiaki: wrong moves are punished, and rounds are scored.

const { isMove } = require("./engine");

const matchTarget = (seats) => (seats === 2 ? 30 : seats <= 4 ? 40 : seats <= 7 ? 50 : 60);

const svintus = (Base) =>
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

    refuse(action) {
      if (this.winner !== null || !isMove(action) || this.rulings.wrong_move === "refused") return;
      this.take(action.seat, this.constants.wrong_move_penalty);
      if (action.seat !== this.turn) return;
      if (this.attack) this.giveIn();
      else this.endTurn();
    }

    win(seat) {
      super.win(seat);
      this.scores[seat] += this.hands.flat().length;
      if (this.scores[seat] >= matchTarget(this.seats)) this.matchWinner = seat;
    }
  };

module.exports = { svintus };
