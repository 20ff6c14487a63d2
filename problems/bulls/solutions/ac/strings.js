// Keeps the numbers as strings, so a leading zero is a digit like any other.
const input = require("fs").readFileSync(0, "utf8");

/** @param {string} line */
function score(line) {
  const [secret, guess] = line.split(" ");
  const bulls = [...guess].filter((digit, place) => secret[place] === digit).length;
  const shared = [...guess].filter((digit) => secret.includes(digit)).length;
  return `${bulls} ${shared - bulls}`;
}

console.log(input.trim().split("\n").map(score).join("\n"));
