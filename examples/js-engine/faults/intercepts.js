"use strict";
// Faults of interception.

const { isNumber, kindOf } = require("../cards");

module.exports = [
  {
    name: "intercept-by-value",
    description: "The same number in any colour intercepts.",
    rules: ["intercept.copy", "turn.order"],
    mixin: (Base) => class extends Base {
      isCopyOfTop(card) {
        return super.isCopyOfTop(card) || (isNumber(card) && kindOf(card) === kindOf(this.top));
      }
    },
  },
  {
    name: "zero-not-intercepted",
    description: "A 0 cannot be intercepted.",
    rules: ["intercept.copy"],
    mixin: (Base) => class extends Base {
      isCopyOfTop(card) {
        return super.isCopyOfTop(card) && kindOf(card) !== "0";
      }
    },
  },
  {
    name: "intercepting-barwnik-keeps-colour",
    description: "An intercepting Barwnik's colour is ignored.",
    rules: ["intercept.copy", "card.barwnik"],
    mixin: (Base) => class extends Base {
      lay(action) {
        super.lay(action.seat === this.turn ? action : { ...action, colour: this.colour });
      }
    },
  },
  {
    name: "intercept-only-once",
    description: "An intercepting card cannot itself be intercepted.",
    rules: ["intercept.window", "intercept.copy"],
    mixin: (Base) => class extends Base {
      lay(action) {
        super.lay(action);
        if (action.seat !== this.turn) this.justPlayed = false;
      }
    },
  },
  {
    name: "intercept-after-draw",
    description: "The chance to intercept outlasts a draw, though not the pass after it.",
    rules: ["intercept.window"],
    mixin: (Base) => class extends Base {
      closeChances(action) {
        const { justPlayed } = this;
        super.closeChances(action);
        if (action.type === "draw") this.justPlayed = justPlayed;
      }
    },
  },
  {
    name: "opener-intercepted",
    description: "The card that starts the pile counts as just played.",
    rules: ["intercept.window", "setup.opener"],
    mixin: (Base) => class extends Base {
      load(table) {
        super.load(table);
        this.justPlayed = true;
      }
    },
  },
  {
    name: "catch-closes-intercept",
    description: "A catch ends the chance to intercept.",
    rules: ["intercept.window", "call.catch"],
    mixin: (Base) => class extends Base {
      catchOut(action) {
        super.catchOut(action);
        this.justPlayed = false;
      }
    },
  },
  {
    name: "intercept-keeps-turn",
    description: "After an interception the same mover goes on.",
    rules: ["intercept.next"],
    mixin: (Base) => class extends Base {
      seatAfterIntercept() {
        return this.turn;
      }
    },
  },
  {
    name: "intercept-skips-cut-seat",
    description: "The seat whose turn was cut short is skipped if it would move next.",
    rules: ["intercept.next"],
    mixin: (Base) => class extends Base {
      seatAfterIntercept(seat) {
        const next = super.seatAfterIntercept(seat);
        return next === this.turn ? this.after(next) : next;
      }
    },
  },
  {
    name: "intercept-resets-direction",
    description: "An interception makes play clockwise.",
    rules: ["intercept.next"],
    mixin: (Base) => class extends Base {
      seatAfterIntercept(seat) {
        this.step = 1;
        return super.seatAfterIntercept(seat);
      }
    },
  },
  {
    name: "intercept-inherits-draw",
    description: "After an interception, the new mover inherits the old one's draw.",
    rules: ["intercept.copy", "turn.drawn", "intercept.next"],
    needs: { intercept_window: "while_on_top" },
    mixin: (Base) => class extends Base {
      play(action) {
        const inherited = this.hasDrawn && action.seat !== this.turn;
        super.play(action);
        if (inherited) this.hasDrawn = true;
      }
    },
  },
];
