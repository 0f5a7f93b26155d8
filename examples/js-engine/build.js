"use strict";
// Puts an engine together from a ruleset, its variants and the command line.

const { Engine } = require("./engine");
const { HABITS } = require("./habits");
const { inverse, renameKeys, renamed } = require("./renaming");
const { showing } = require("./showing");
const { VARIANTS } = require("./variants");
const { without } = require("./without");

function buildEngine(ruleset, options, constants = {}, variantNames = null) {
  const named = [...(variantNames ?? ruleset.variants ?? []), ...options.variant];
  const variants = [...VARIANTS.values()].filter(
    ({ name }) => named.includes(name) && !options["ignore-variant"].includes(name),
  );
  const mixins = [
    ...ruleset.mixins,
    ...variants.map((variant) => variant.mixin),
    ...without(options.without),
    ...options.faults.map((fault) => fault.mixin),
    ...Object.keys(HABITS)
      .filter((flag) => options[flag])
      .map((flag) => HABITS[flag]),
    ...(options.showing ? [showing] : []),
    ...(ruleset.names ? [renamed(ruleset.names)] : []),
  ];
  const Built = mixins.reduce((Base, mixin) => mixin(Base), Engine);
  const merged = (key) => Object.assign({}, ...[ruleset, ...variants].map((part) => part[key]));
  const ours = (given) => renameKeys(given, inverse(ruleset.names));
  const chosen = { ...ours(options.rulings), ...merged("settles") };
  const rulings = Object.entries(merged("rulings")).map(([name, [usual]]) => [name, chosen[name] ?? usual]);
  return new Built({
    deck: ruleset.deck,
    constants: { ...merged("constants"), ...ours(constants), ...ours(options.constants) },
    rulings: Object.fromEntries(rulings),
    seed: options.seed,
  });
}

module.exports = { buildEngine };
