"use strict";
// Variants of the call and the catch.

module.exports = [
  {
    name: "early-call-penalty",
    constants: { early_call_penalty: 2 },
    mixin: (Base) => class extends Base {
      noteCall(action, intercepting) {
        super.noteCall(action, intercepting);
        const { seat, call } = action;
        if (call && this.hands[seat].length > 1) this.take(seat, this.constants.early_call_penalty);
      }
    },
  },
  {
    name: "false-catch-penalty",
    constants: { false_catch_penalty: 2 },
    mixin: (Base) => class extends Base {
      refuse(action) {
        super.refuse(action);
        if (action.type === "catch" && this.winner === null) this.take(action.seat, this.constants.false_catch_penalty);
      }
    },
  },
  {
    name: "long-catch",
    mixin: (Base) => class extends Base {
      load(table) {
        super.load(table);
        this.exposed = new Set();
      }

      act(action) {
        const accepted = super.act(action);
        for (const seat of this.exposed) {
          if (this.hands[seat].length !== 1) this.exposed.delete(seat);
        }
        return accepted;
      }

      /** `open` says whether this play missed its call, since every move clears it first. */
      noteCall(action, intercepting) {
        super.noteCall(action, intercepting);
        if (this.open === action.seat) this.exposed.add(action.seat);
        else this.exposed.delete(action.seat);
      }

      mayCatch({ seat, target }) {
        return seat !== target && this.exposed.has(target);
      }

      catchOut(action) {
        super.catchOut(action);
        this.exposed.delete(action.target);
      }
    },
  },
];
