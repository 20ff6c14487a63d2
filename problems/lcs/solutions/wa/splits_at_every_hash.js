// Wrong: a "#" ends a text only where it stands as a word, so "c#" must not.
const input = require("fs").readFileSync(0, "utf8");
const texts = input.split("#").map((text) => text.match(/\S+/g) ?? []);

for (let index = 0; index + 1 < texts.length; index += 2) {
  const [first, second] = [texts[index], texts[index + 1]];
  /** @type {string[][]} */
  let above = Array(second.length + 1).fill([]);
  for (const word of first) {
    /** @type {string[][]} */
    const row = [[]];
    second.forEach((other, at) => {
      const longer = row[at].length > above[at + 1].length ? row[at] : above[at + 1];
      row.push(word === other ? [...above[at], word] : longer);
    });
    above = row;
  }
  console.log(above[second.length].join(" "));
}
