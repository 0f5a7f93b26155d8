"use strict";
// Variants of the draw and of what may follow it.

// A symbol, so that no request can carry it.
const EXCUSED = Symbol("excused from the call");

module.exports = [
  {
    name: "any-card-after-draw",
    mixin: (Base) => class extends Base {
      mayPlayAfterDraw(card) {
        return this.matches(card);
      }
    },
  },
  {
    name: "draw-until-playable",
    rulings: { draw_until: ["one_at_a_time", "all_at_once"] },
    settles: { unplayable_draw: "waits" },
    mixin: (Base) => class extends Base {
      canSupply() {
        return this.drawPile.length > 0 || this.playPile.length > 1;
      }

      owesDraw() {
        return !this.drawnMatches() && this.canSupply();
      }

      mayDrawAgain() {
        return this.owesDraw();
      }

      mayPass(action) {
        return super.mayPass(action) && !this.owesDraw();
      }

      takeForDraw(seat) {
        let card = super.takeForDraw(seat);
        while (this.rulings.draw_until === "all_at_once" && card !== null && !this.matches(card) && this.canSupply()) {
          card = super.takeForDraw(seat);
        }
        return card;
      }
    },
  },
  {
    name: "unlimited-draws",
    settles: { unplayable_draw: "waits" },
    mixin: (Base) => class extends Base {
      mayDrawAgain() {
        return true;
      }
    },
  },
  {
    name: "must-play",
    mixin: (Base) => class extends Base {
      mayDraw(action) {
        const playable = (card) => this.matches(card) && !this.isStuck(action.seat, card);
        const goesOn = this.hasDrawn && this.owesDraw?.(); // under draw-until-playable
        return super.mayDraw(action) && (goesOn || !this.hands[action.seat].some(playable));
      }
    },
  },
  {
    name: "forced-play",
    mixin: (Base) => class extends Base {
      mayDraw(action) {
        return super.mayDraw(action) && !this.drawnMatches();
      }

      mayPass(action) {
        return super.mayPass(action) && !this.drawnMatches();
      }
    },
  },
  {
    name: "auto-play",
    rulings: { auto_play_call: ["safe", "open"] },
    mixin: (Base) => class extends Base {
      draw(action) {
        super.draw(action);
        const { seat } = action;
        if (!this.drawnMatches() || this.needsChoice(seat, this.drawn)) return;
        // Not `call`: the player said nothing, so it cannot be an early call.
        this.play({ type: "play", seat, card: this.drawn, [EXCUSED]: this.rulings.auto_play_call === "safe" });
      }

      noteCall(action, intercepting) {
        if (!action[EXCUSED]) super.noteCall(action, intercepting);
      }
    },
  },
];
