// Sets a private field, lets the engine move, and prints the field.
const fs = require("node:fs");

// Nothing outside a class can name its #fields, so they are renamed as the file is loaded.
const source = fs.readFileSync(`${__dirname}/game.js`, "utf8").replace(/#(turn)\b/g, "_$1");
const engine = { exports: {} };
new Function("module", "require", source)(engine, require);

const game = new engine.exports.Game();
game._turn = 2;
game.pass();
console.log(game._turn);
