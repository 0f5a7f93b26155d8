"use strict";
// Faults of drawing, and of the turn after a draw.

const { kindOf } = require("../cards");

module.exports = [
  {
    name: "second-draw",
    description: "The mover may draw again in the same turn.",
    rules: ["turn.draw", "turn.drawn"],
    mixin: (Base) => class extends Base {
      mayDraw(action) {
        return super.mayDraw(action) || (action.seat === this.turn && this.hasDrawn);
      }
    },
  },
  {
    name: "must-play-if-able",
    description: "A mover who holds a matching card may not draw.",
    rules: ["turn.draw"],
    mixin: (Base) => class extends Base {
      mayDraw(action) {
        return super.mayDraw(action) && !this.hands[action.seat].some((card) => this.matches(card));
      }
    },
  },
  {
    name: "draws-from-bottom",
    description: "A draw pops the wrong end of the pile.",
    rules: ["turn.draw"],
    mixin: (Base) => class extends Base {
      draw(action) {
        if (this.drawPile.length > 1) this.drawPile.unshift(this.drawPile.pop());
        super.draw(action);
      }
    },
  },
  {
    name: "hand-limit",
    description: "A mover with 20 cards or more may not draw.",
    rules: ["turn.draw"],
    mixin: (Base) => class extends Base {
      mayDraw(action) {
        return super.mayDraw(action) && this.hands[action.seat].length < 20;
      }
    },
  },
  {
    name: "any-card-after-draw",
    description: "After a draw, any matching card may be played.",
    rules: ["turn.drawn"],
    mixin: (Base) => class extends Base {
      mayPlayAfterDraw(card) {
        return this.matches(card);
      }
    },
  },
  {
    name: "drawn-card-always-fits",
    description: "The card just drawn is not checked for a match.",
    rules: ["turn.drawn", "turn.match"],
    mixin: (Base) => class extends Base {
      mayPlayAfterDraw(card) {
        return card === this.drawn;
      }
    },
  },
  {
    name: "drawn-compared-by-value",
    description: "After a draw, another matching card of the same value may be played.",
    rules: ["turn.drawn"],
    mixin: (Base) => class extends Base {
      mayPlayAfterDraw(card) {
        return this.drawn !== null && kindOf(card) === kindOf(this.drawn) && this.matches(card);
      }
    },
  },
  {
    name: "drawn-is-last-in-hand",
    description: "The drawn card is taken to be the hand's last, so a penalty after the draw replaces it.",
    rules: ["turn.drawn"],
    mixin: (Base) => class extends Base {
      take(seat, count) {
        super.take(seat, count);
        if (seat === this.turn && this.drawn !== null) this.drawn = this.hands[seat].at(-1);
      }
    },
  },
  {
    name: "pass-without-draw",
    description: "The mover may pass without drawing.",
    rules: ["turn.drawn"],
    mixin: (Base) => class extends Base {
      mayPass({ seat }) {
        return seat === this.turn && !this.attack;
      }
    },
  },
  {
    name: "drawn-flag-stale",
    description: "Playing the drawn card leaves the flag set, so the next mover seems to have drawn.",
    rules: ["turn.drawn", "turn.draw"],
    mixin: (Base) => class extends Base {
      play(action) {
        const { hasDrawn } = this;
        super.play(action);
        this.hasDrawn = hasDrawn;
      }
    },
  },
  {
    name: "report-forgets-draw",
    description: "A breach reported after a draw lets the mover start the turn afresh.",
    rules: ["turn.drawn", "turn.draw", "card.bystrzak"],
    mixin: (Base) => class extends Base {
      breakRule(action) {
        super.breakRule(action);
        this.giveTurn(this.turn);
      }
    },
  },
];
