"use strict";
// Variants that move cards between hands. They do it in `lay`, so the call and the win are judged afterwards.

const { kindOf } = require("../cards");

/** A card of this kind is played at a `target`, unless it is the last. */
const aimed = (kind, Base) => class extends Base {
  needsTarget(seat, card) {
    return kindOf(card) === kind && this.hands[seat].length > 1;
  }

  needsChoice(seat, card) {
    return this.needsTarget(seat, card) || super.needsChoice(seat, card);
  }

  mayPlay(action) {
    const { seat, card, target } = action;
    if (this.needsTarget(seat, card) && (target === seat || !this.hands[target]?.length)) return false;
    return super.mayPlay(action);
  }
};

module.exports = [
  {
    name: "hand-over",
    mixin: (Base) => class extends aimed("0", Base) {
      mayPlay(action) {
        const { seat, card, gift } = action;
        const held = this.hands[seat].filter((other) => other === gift).length;
        return super.mayPlay(action) && (!this.needsTarget(seat, card) || held > (gift === card ? 1 : 0));
      }

      lay(action) {
        const { seat, card, gift, target } = action;
        const gives = this.needsTarget(seat, card);
        super.lay(action);
        if (!gives) return;
        this.removeFromHand(seat, gift);
        this.hands[target].push(gift);
      }
    },
  },
  {
    name: "seven-zero",
    mixin: (Base) => class extends aimed("7", Base) {
      lay(action) {
        super.lay(action);
        const { seat, card, target } = action;
        const { hands } = this;
        if (hands[seat].length === 0) return;
        if (kindOf(card) === "7") [hands[seat], hands[target]] = [hands[target], hands[seat]];
        if (kindOf(card) === "0") this.passHandsOn();
      }

      passHandsOn() {
        const moved = [...this.hands];
        this.hands.forEach((hand, seat) => {
          if (hand.length > 0) moved[this.after(seat)] = hand;
        });
        this.hands = moved;
      }
    },
  },
];
