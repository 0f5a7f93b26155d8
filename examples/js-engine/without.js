"use strict";
// Partial engines: for each rule, the program of an author who never got round to it.

const { BARWNIK, kindOf } = require("./cards");

const unaskable = (missing) => (Base) =>
  class extends Base {
    knows(type) {
      return type !== missing && super.knows(type);
    }
  };

const plain = (kind) => (Base) =>
  class extends Base {
    applyCard(action, intercepting) {
      if (kindOf(action.card) !== kind) super.applyCard(action, intercepting);
    }

    applyOpener() {
      if (kindOf(this.top) !== kind) super.applyOpener();
    }

    seatAfterPlay(seat, card) {
      return kindOf(card) === kind ? this.after(seat) : super.seatAfterPlay(seat, card);
    }
  };

const always = (method, answer) => (Base) =>
  class extends Base {
    [method]() {
      return answer;
    }
  };

const skip = (method) => always(method, undefined);

const catchNeverCloses = (Base) =>
  class extends Base {
    closeChances() {
      this.justPlayed = false;
    }
  };

const interceptorTakesMoversPlace = (Base) =>
  class extends Base {
    seatAfterIntercept() {
      return this.after(this.turn);
    }
  };

const barwnikUnplayable = (Base) =>
  class extends Base {
    mayPlay(action) {
      return action.card !== BARWNIK && super.mayPlay(action);
    }
  };

const breaksWithNoCard = (Base) =>
  class extends Base {
    takeOne(seat) {
      const card = super.takeOne(seat);
      if (card === null) throw new RangeError("no card left to draw");
      return card;
    }
  };

const GAPS = {
  "turn.drawn": [always("drawEndsTurn", true), unaskable("pass")],
  "call.needed": [skip("noteCall")],
  "call.catch": [unaskable("catch")],
  "call.window": [catchNeverCloses],
  "intercept.copy": [always("mayIntercept", false)],
  "intercept.window": [always("interceptIsOpen", true)],
  "intercept.next": [interceptorTakesMoversPlace],
  "stack.answer": [always("answers", false)],
  "stack.chrapek": [plain("chrapek")],
  "stack.zarlok": [plain("zarlok")],
  "card.baleryna": [plain("baleryna")],
  "card.barwnik": [barwnikUnplayable],
  "card.milczek": [plain("milczek"), unaskable("speak")],
  "card.stompek": [plain("stompek"), unaskable("slap")],
  "card.bystrzak": [plain("bystrzak"), unaskable("break_rule")],
  "card.challenge": [unaskable("challenge")],
  "pile.reshuffle": [skip("reshuffle")],
  "pile.exhausted": [breaksWithNoCard],
  "win.final": [always("comesTooLate", false)],
};

/** The mixins that take away these rules or groups of rules. Other ids take nothing away. */
const without = (ids) =>
  Object.entries(GAPS)
    .filter(([rule]) => ids.includes(rule) || ids.includes(rule.split(".")[0]))
    .flatMap(([, mixins]) => mixins);

module.exports = { without };
