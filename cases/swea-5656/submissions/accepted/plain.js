// Depth-first search; each column is an array of its bricks, bottom first.
const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
let position = 0;
const read = () => numbers[position++];

function strike(columns, x, y) {
  if (x < 0 || x >= columns.length || y < 0 || y >= columns[x].length) return;
  const power = columns[x][y];
  columns[x][y] = 0;
  for (let k = 1; k < power; k++) {
    strike(columns, x - k, y);
    strike(columns, x + k, y);
    strike(columns, x, y - k);
    strike(columns, x, y + k);
  }
}

function fewest(board, marbles) {
  const columns = board.map((column) => column.filter((brick) => brick > 0));
  let best = columns.reduce((sum, column) => sum + column.length, 0);
  if (marbles === 0) return best;
  for (let x = 0; x < columns.length && best > 0; x++) {
    if (columns[x].length === 0) continue;
    const next = columns.map((column) => column.slice());
    strike(next, x, next[x].length - 1);
    best = Math.min(best, fewest(next, marbles - 1));
  }
  return best;
}

const tests = read();
for (let t = 1; t <= tests; t++) {
  const [marbles, width, height] = [read(), read(), read()];
  const board = Array.from({ length: width }, () => []);
  for (let row = 0; row < height; row++) {
    for (const column of board) column.unshift(read());
  }
  console.log(`#${t} ${fewest(board, marbles)}`);
}
