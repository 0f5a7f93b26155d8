"use strict";
// Variants of attacks and interceptions.

const { isAttack } = require("../engine");

module.exports = [
  {
    name: "no-interception",
    mixin: (Base) => class extends Base {
      mayIntercept() {
        return false;
      }
    },
  },
  {
    name: "no-stacking",
    mixin: (Base) => class extends Base {
      answers() {
        return false;
      }
    },
  },
  {
    name: "instant-skip",
    mixin: (Base) => class extends Base {
      settleAttack() {
        if (this.attack?.kind === "chrapek") this.giveIn();
        else super.settleAttack();
      }
    },
  },
  {
    name: "mixed-stacking",
    mixin: (Base) => class extends Base {
      answers(card) {
        return (isAttack(card) && isAttack(this.top)) || super.answers(card);
      }

      /** An attack with a Żarłok in it stays a Żarłok's, and its size counts only those. */
      raiseAttack(kind, intercepting) {
        if (kind === "chrapek" && this.attack?.kind === "zarlok") return;
        if (this.attack?.kind === "chrapek") this.attack = null;
        super.raiseAttack(kind, intercepting);
      }
    },
  },
];
