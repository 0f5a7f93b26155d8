"use strict";
// Faults of the call and the catch.

const { BARWNIK } = require("../cards");

module.exports = [
  {
    name: "call-ignored-on-barwnik",
    description: "The call is lost when the card also needs a colour.",
    rules: ["call.needed", "card.barwnik"],
    mixin: (Base) => class extends Base {
      noteCall(action, intercepting) {
        super.noteCall({ ...action, call: action.call && action.card !== BARWNIK }, intercepting);
      }
    },
  },
  {
    name: "interceptor-needs-no-call",
    description: "An interception never leaves its player open.",
    rules: ["call.needed", "intercept.copy"],
    mixin: (Base) => class extends Base {
      noteCall(action, intercepting) {
        if (!intercepting) super.noteCall(action, intercepting);
      }
    },
  },
  {
    name: "drawn-card-needs-no-call",
    description: "Playing the card just drawn never leaves its player open.",
    rules: ["call.needed", "turn.drawn"],
    mixin: (Base) => class extends Base {
      noteCall(action, intercepting) {
        if (intercepting || !this.hasDrawn) super.noteCall(action, intercepting);
      }
    },
  },
  {
    name: "call-sticks",
    description: "One call covers the player for the rest of the game.",
    rules: ["call.needed"],
    mixin: (Base) => class extends Base {
      load(table) {
        super.load(table);
        this.haveCalled = new Set();
      }

      noteCall(action, intercepting) {
        if (action.call) this.haveCalled.add(action.seat);
        super.noteCall({ ...action, call: this.haveCalled.has(action.seat) }, intercepting);
      }
    },
  },
  {
    name: "needless-call-refused",
    description: "A play with a needless call is refused.",
    rules: ["call.needed"],
    mixin: (Base) => class extends Base {
      mayPlay(action) {
        return super.mayPlay(action) && (!action.call || this.hands[action.seat].length === 2);
      }
    },
  },
  {
    name: "catch-costs-two",
    description: "A catch costs one card too few.",
    rules: ["call.catch"],
    mixin: (Base) => class extends Base {
      catchOut({ target }) {
        this.take(target, this.constants.catch_penalty - 1);
        this.open = null;
      }
    },
  },
  {
    name: "self-catch",
    description: "A player can catch themselves.",
    rules: ["call.catch"],
    mixin: (Base) => class extends Base {
      mayCatch(action) {
        return super.mayCatch({ ...action, seat: null });
      }
    },
  },
  {
    name: "only-mover-catches",
    description: "Only the mover can catch.",
    rules: ["call.catch", "turn.order"],
    mixin: (Base) => class extends Base {
      mayCatch(action) {
        return super.mayCatch(action) && action.seat === this.turn;
      }
    },
  },
  {
    name: "seat-zero-never-caught",
    description: "The open seat is tested for truth, so seat 0 is never caught.",
    rules: ["call.catch", "call.needed"],
    mixin: (Base) => class extends Base {
      mayCatch(action) {
        return Boolean(this.open) && super.mayCatch(action);
      }
    },
  },
  {
    name: "catch-ignores-hand-size",
    description: "A player who has since taken a penalty can still be caught.",
    rules: ["call.catch"],
    mixin: (Base) => class extends Base {
      mayCatch({ seat, target }) {
        return seat !== target && target === this.open;
      }
    },
  },
  {
    name: "catch-cancels-attack",
    description: "A catch clears a waiting attack.",
    rules: ["call.catch", "stack.answer", "stack.zarlok"],
    mixin: (Base) => class extends Base {
      catchOut(action) {
        super.catchOut(action);
        this.attack = null;
      }
    },
  },
  {
    name: "catch-after-draw",
    description: "A catch is accepted after the next player drew.",
    rules: ["call.window"],
    mixin: (Base) => class extends Base {
      closeChances(action) {
        const { open } = this;
        super.closeChances(action);
        if (action.type === "draw") this.open = open;
      }
    },
  },
  {
    name: "catch-after-intercept",
    description: "An interception leaves the chance to catch open.",
    rules: ["call.window", "intercept.copy"],
    mixin: (Base) => class extends Base {
      closeChances(action) {
        const { open } = this;
        super.closeChances(action);
        if (action.seat !== this.turn) this.open = open;
      }
    },
  },
  {
    name: "slap-closes-catch",
    description: "Reporting the slap ends the chance to catch.",
    rules: ["call.window", "card.stompek", "call.catch"],
    mixin: (Base) => class extends Base {
      slap(action) {
        super.slap(action);
        this.open = null;
      }
    },
  },
];
