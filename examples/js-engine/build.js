"use strict";
// Puts an engine together from a ruleset and the command line.

const { Engine } = require("./engine");
const { HABITS } = require("./habits");
const { without } = require("./without");

function buildEngine(ruleset, options, constants = {}) {
  const mixins = [
    ...ruleset.mixins,
    ...without(options.without),
    ...options.faults.map((fault) => fault.mixin),
    ...Object.keys(HABITS)
      .filter((flag) => options[flag])
      .map((flag) => HABITS[flag]),
  ];
  const Built = mixins.reduce((Base, mixin) => mixin(Base), Engine);
  const rulings = Object.entries(ruleset.rulings).map(([name, [usual]]) => [name, options.rulings[name] ?? usual]);
  return new Built({
    deck: ruleset.deck,
    constants: { ...ruleset.constants, ...constants },
    rulings: Object.fromEntries(rulings),
    seed: options.seed,
  });
}

module.exports = { buildEngine };
