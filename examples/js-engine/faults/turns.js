"use strict";
// Faults of an ordinary turn: whose it is, and what may be laid.

const { BARWNIK, colourOf, isNumber, kindOf } = require("../cards");

module.exports = [
  {
    name: "negative-modulo",
    description: "Counterclockwise from seat 0, play goes to abs(-1): seat 1.",
    rules: ["turn.order", "card.baleryna"],
    mixin: (Base) => class extends Base {
      after(seat) {
        return seat + this.step < 0 ? 1 : super.after(seat);
      }
    },
  },
  {
    name: "eight-seats-at-most",
    description: "Clockwise play wraps after seat 7, which shows only with 9 or 10 players.",
    rules: ["turn.order"],
    mixin: (Base) => class extends Base {
      after(seat) {
        return seat === 7 && this.step === 1 ? 0 : super.after(seat);
      }
    },
  },
  {
    name: "anyone-draws",
    description: "A draw is not checked for whose turn it is.",
    rules: ["turn.order", "turn.draw"],
    mixin: (Base) => class extends Base {
      mayDraw(action) {
        return super.mayDraw({ ...action, seat: this.turn });
      }
    },
  },
  {
    name: "anyone-passes",
    description: "Any seat can pass for a mover who has drawn.",
    rules: ["turn.order", "turn.drawn"],
    mixin: (Base) => class extends Base {
      mayPass(action) {
        return super.mayPass({ ...action, seat: this.turn });
      }
    },
  },
  {
    name: "anyone-accepts",
    description: "Any seat can give in for the victim.",
    rules: ["turn.order", "stack.answer"],
    mixin: (Base) => class extends Base {
      mayAccept(action) {
        return super.mayAccept({ ...action, seat: this.turn });
      }
    },
  },
  {
    name: "pass-goes-clockwise",
    description: "A pass ignores the direction.",
    rules: ["turn.order", "turn.drawn", "card.baleryna"],
    mixin: (Base) => class extends Base {
      pass() {
        this.giveTurn(this.leftOf(this.turn));
      }
    },
  },
  {
    name: "both-copies-removed",
    description: "Laying a card filters every copy of it out of the hand.",
    rules: ["turn.lay", "table.conserved"],
    mixin: (Base) => class extends Base {
      removeFromHand(seat, card) {
        this.hands[seat] = this.hands[seat].filter((held) => held !== card);
      }
    },
  },
  {
    name: "removes-first-of-value",
    description: "The hand loses its first card of the value laid, whatever its colour.",
    rules: ["turn.lay", "table.conserved"],
    mixin: (Base) => class extends Base {
      removeFromHand(seat, card) {
        super.removeFromHand(seat, this.hands[seat].find((held) => kindOf(held) === kindOf(card)) ?? card);
      }
    },
  },
  {
    name: "barwnik-from-nowhere",
    description: "A Barwnik is not looked for in the hand; another card goes in its place.",
    rules: ["turn.lay", "card.barwnik", "table.conserved"],
    mixin: (Base) => class extends Base {
      holds(seat, card) {
        return card === BARWNIK || super.holds(seat, card);
      }
    },
  },
  {
    name: "special-keeps-colour",
    description: "A special laid on its own kind leaves the old colour to match.",
    rules: ["turn.lay", "turn.match"],
    mixin: (Base) => class extends Base {
      lay(action) {
        const { colour, top } = this;
        super.lay(action);
        if (action.card !== BARWNIK && !isNumber(top) && kindOf(top) === kindOf(action.card)) this.colour = colour;
      }
    },
  },
  {
    name: "big-hand-hides-cards",
    description: "Only the first 12 cards of a hand can be played.",
    rules: ["turn.lay", "turn.match"],
    mixin: (Base) => class extends Base {
      holds(seat, card) {
        return super.holds(seat, card) && this.hands[seat].indexOf(card) < 12;
      }
    },
  },
  {
    name: "zero-is-falsy",
    description: "A 0 does not match a 0 of another colour.",
    rules: ["turn.match"],
    mixin: (Base) => class extends Base {
      matches(card) {
        return super.matches(card) && (kindOf(card) !== "0" || [null, colourOf(card)].includes(this.colour));
      }
    },
  },
  {
    name: "specials-all-match",
    description: "Specials have no number, so any coloured one matches any other.",
    rules: ["turn.match"],
    mixin: (Base) => class extends Base {
      matches(card) {
        return super.matches(card) || (!isNumber(card) && !isNumber(this.top) && this.top !== BARWNIK);
      }
    },
  },
  {
    name: "match-by-initial",
    description: "Kinds are compared by first letter, so Baleryna and Bystrzak match.",
    rules: ["turn.match"],
    mixin: (Base) => class extends Base {
      matches(card) {
        return super.matches(card) || (this.top !== BARWNIK && kindOf(card)[0] === kindOf(this.top)[0]);
      }
    },
  },
  {
    name: "specials-match-by-colour-only",
    description: "A special does not match its kind in another colour, except as an answer.",
    rules: ["turn.match"],
    mixin: (Base) => class extends Base {
      matches(card) {
        const byColour = card === BARWNIK || [null, colourOf(card)].includes(this.colour);
        return super.matches(card) && (isNumber(card) || byColour);
      }
    },
  },
];
