// Calls a JavaScript submission's function. See ../calls/drivers.py.
const fs = require("fs");
const lines = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim());

globalThis.ListNode = function (val = 0, next = null) {
  Object.assign(this, { val, next });
};
globalThis.TreeNode = function (val = 0, left = null, right = null) {
  Object.assign(this, { val, left, right });
};

function asNodes(values, kind) {
  if (Array.isArray(values[0])) return values.map((each) => asNodes(each, kind));
  const nodes = values.map((value) => (value === null ? null : new globalThis[kind](value)));
  const links = kind === "ListNode" ? ["next"] : ["left", "right"];
  let child = 1;
  for (const node of nodes) if (node) for (const link of links) node[link] = nodes[child++] ?? null;
  return nodes[0] ?? null;
}

function valuesOf(first) {
  const nodes = [first], seen = new Set();
  for (const node of nodes) {
    if (!node) continue;
    nodes.push(...("left" in node ? [node.left, node.right] : [node.next]));
    if (nodes.length > 100 * seen.add(node).size + 100000)
      throw new Error("The nodes that it returned form a cycle.");
  }
  while (!nodes[nodes.length - 1]) nodes.pop();
  return nodes.map((node) => (node ? node.val : null));
}

function written(value) {
  if (value === undefined || value === null) return "null";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object") return String(value);
  if ("val" in value) return written(valuesOf(value));
  return value[Symbol.iterator] ? `[${Array.from(value, written).join()}]` : JSON.stringify(value);
}

globalThis.banryeCall = (solve, plan) => {
  let start = performance.now();
  const given = lines.map((line) => JSON.parse(line));
  plan.nodes.forEach((kind, place) => kind && (given[place] = asNodes(given[place], kind)));
  let own = performance.now() - start;
  let result = solve(...given);
  start = performance.now();
  if (plan.in_place === "always" || (plan.in_place !== "never" && result === undefined))
    result = given[0] ?? [];
  const text = result === null ? plan.nothing : written(result);
  own += performance.now() - start;
  fs.writeFileSync(1, `\x1ereturned ${own.toFixed(3)} ${text}\n`);
};
