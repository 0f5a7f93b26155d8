"use strict";
// Faults of the end of the game.

const { isMove } = require("../engine");

module.exports = [
  {
    name: "no-win-by-intercept",
    description: "An interception with the last card does not win.",
    rules: ["win.first", "intercept.copy"],
    mixin: (Base) => class extends Base {
      hasWon(action, intercepting) {
        return super.hasWon(action, intercepting) && !intercepting;
      }
    },
  },
  {
    name: "no-win-on-attack",
    description: "A last card that attacks does not win.",
    rules: ["win.first"],
    mixin: (Base) => class extends Base {
      hasWon(action, intercepting) {
        return super.hasWon(action, intercepting) && !this.attack;
      }
    },
  },
  {
    name: "winner-is-mover",
    description: "A win by interception goes to the mover.",
    rules: ["win.first", "intercept.copy"],
    mixin: (Base) => class extends Base {
      play(action) {
        const { turn } = this;
        super.play(action);
        if (this.winner === action.seat) this.winner = turn;
      }
    },
  },
  {
    name: "win-needs-call",
    description: "A player who missed the call, and was not caught, does not win.",
    rules: ["win.first", "call.needed"],
    mixin: (Base) => class extends Base {
      load(table) {
        super.load(table);
        this.missedCall = new Set();
      }

      noteCall(action, intercepting) {
        super.noteCall(action, intercepting);
        if (this.open === action.seat) this.missedCall.add(action.seat);
        else if (this.hands[action.seat].length > 0) this.missedCall.delete(action.seat);
      }

      hasWon(action, intercepting) {
        return super.hasWon(action, intercepting) && !this.missedCall.has(action.seat);
      }
    },
  },
  {
    name: "winner-can-draw",
    description: "The winner can still draw.",
    rules: ["win.final"],
    mixin: (Base) => class extends Base {
      allows(action) {
        return super.allows(action) || (action.type === "draw" && action.seat === this.winner);
      }
    },
  },
  {
    name: "reports-after-win",
    description: "Only moves are refused after the win; reports still cost cards.",
    rules: ["win.final"],
    mixin: (Base) => class extends Base {
      comesTooLate(action) {
        return super.comesTooLate(action) && isMove(action);
      }
    },
  },
  {
    name: "seat-zero-win-not-final",
    description: "The winner is tested for truth, so play goes on after seat 0 wins.",
    rules: ["win.final"],
    mixin: (Base) => class extends Base {
      comesTooLate(action) {
        return super.comesTooLate(action) && this.winner !== 0;
      }
    },
  },
  {
    name: "intercept-after-win",
    description: "The winning card can be intercepted.",
    rules: ["win.final", "intercept.window"],
    mixin: (Base) => class extends Base {
      comesTooLate(action) {
        return super.comesTooLate(action) && !(action.type === "play" && action.seat !== this.turn);
      }
    },
  },
  {
    name: "served-zarlok-alone",
    description: "A winning Żarłok is served without the stack under it.",
    rules: ["stack.zarlok", "win.first"],
    needs: { last_zarlok: "served" },
    mixin: (Base) => class extends Base {
      win(seat) {
        this.attack &&= { ...this.attack, size: 1 };
        super.win(seat);
      }
    },
  },
];
