"use strict";
// Runs exported vectors on the example engine, in this process:
//   prosiaki vectors --output vectors.json && node examples/vectors/run.js vectors.json [the engine's flags]

const { readFileSync } = require("node:fs");
const { isDeepStrictEqual } = require("node:util");
const { buildEngine } = require("../js-engine/build");
const { parseOptions } = require("../js-engine/options");
const { RULESETS } = require("../js-engine/rulesets");

/** The engine's table, with every key that a vector may expect. */
function measured(table) {
  return {
    ...table,
    hands: table.hands.map((hand) => [...hand].sort()),
    hand_sizes: table.hands.map((hand) => hand.length),
    top: table.top ?? table.play_pile[0],
    draw_pile_size: table.draw_pile?.length,
    play_pile_size: table.play_pile?.length,
  };
}

/** Where the engine first departs from the vector, or null. */
function departure(engine, vector) {
  engine.load(vector.table);
  for (const [index, { action, result, expect }] of vector.steps.entries()) {
    const found = { result: engine.act(action) ? "ok" : "refused", ...measured(engine.view()) };
    for (const [key, wanted] of Object.entries({ result, ...expect })) {
      // As on the wire, a key that the engine does not show is not compared.
      if (found[key] === undefined || isDeepStrictEqual(found[key], wanted)) continue;
      return `step ${index + 1}: ${key} is ${JSON.stringify(found[key])}, not ${JSON.stringify(wanted)}`;
    }
  }
  return null;
}

function main([path, ...flags]) {
  if (!path) throw new Error("usage: node run.js VECTORS.json [the engine's flags]");
  const { ruleset, base, constants, vectors } = JSON.parse(readFileSync(path, "utf8"));
  const engine = buildEngine(RULESETS.get(ruleset) ?? RULESETS.get(base), parseOptions(flags), constants);
  const fitting = vectors.filter(({ rulings }) => Object.keys(rulings).every((n) => engine.rulings[n] === rulings[n]));
  let failed = 0;
  for (const vector of fitting) {
    const problem = departure(engine, vector);
    if (problem) console.log(`FAILED ${vector.rule}  ${vector.id}  ${problem}`);
    if (problem) failed++;
  }
  console.log(`${fitting.length - failed} passed, ${failed} failed, ${vectors.length - fitting.length} for other rulings`);
  return failed > 0 || fitting.length === 0 ? 1 : 0;
}

try {
  process.exitCode = main(process.argv.slice(2));
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
