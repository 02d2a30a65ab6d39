// Keeps the set of positions that exactly k tilts reach, for k up to 10.
const [, columns, ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const width = Number(columns);
const cells = rows.join("");
const hole = cells.indexOf("O");

function roll(cell, step) {
  while (cell !== hole && cells[cell + step] !== "#") cell += step;
  return cell;
}

function solve() {
  let states = new Set([cells.indexOf("R") * 100 + cells.indexOf("B")]);
  for (let tilts = 1; tilts <= 10; tilts++) {
    const next = new Set();
    for (const state of states) {
      const [fromRed, fromBlue] = [Math.floor(state / 100), state % 100];
      for (const step of [-1, 1, -width, width]) {
        let red = roll(fromRed, step);
        let blue = roll(fromBlue, step);
        if (blue === hole) continue;
        if (red === hole) return tilts;
        if (red === blue) {
          if (fromRed * step < fromBlue * step) red -= step;
          else blue -= step;
        }
        next.add(red * 100 + blue);
      }
    }
    states = next;
  }
  return -1;
}

console.log(solve());
