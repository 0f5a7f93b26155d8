"use strict";
// Ways in which correct engines differ, beyond the rulings. The keys are the flags.

const { randomInt } = require("node:crypto");

const HABITS = {
  entropy: (Base) =>
    class extends Base {
      below = (n) => randomInt(n);
    },

  bury: (Base) =>
    class extends Base {
      turnUp(pile, at) {
        return pile.splice(0, at + 1).reverse();
      }
    },

  "random-draws": (Base) =>
    class extends Base {
      nextCard() {
        return this.drawPile.splice(this.below(this.drawPile.length), 1)[0];
      }
    },

  "minimal-table": (Base) =>
    class extends Base {
      view() {
        const { hands, play_pile: pile, turn, winner } = super.view();
        return { hands, top: pile[0], turn, winner };
      }
    },
};

module.exports = { HABITS };
