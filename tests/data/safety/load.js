const [what, text] = require("fs").readFileSync(0, "utf8").trim().split(" ");
const n = Number(text);
const descend = (depth) => depth && descend(depth - 1) + 1;
const kept = [];

if (what === "descend" || what === "overflow") descend(n);
if (what === "threads")
  for (let i = 0; i < n; i++) new (require("worker_threads").Worker)("1", { eval: true });
if (what === "hoard") for (let i = 0; i < n * 16; i++) kept.push(new Array(8192).fill(i));
if (what === "grab") kept.push(new Uint8Array(n << 20).fill(1));
if (what === "churn")
  for (let i = 0; i < n * 512; i++) kept[i % (n * 128)] = new Array(1000).fill(i);
console.log(1);
