// Steps through a trace. It is joined to page.js, whose `draw` it uses, and which calls `stepperOf`.

// Splits the text of a list into its items. Gives null for anything else.
function itemsOf(text) {
  if (!text.startsWith("[") || !text.endsWith("]")) return null;
  const items = [""];
  let depth = 0;
  for (const [token] of text.slice(1, -1).matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|, |./gs)) {
    depth += "[({".includes(token) - "])}".includes(token);
    if (token === ", " && depth === 0) items.push("");
    else items[items.length - 1] += token;
  }
  return items.filter((item) => item && item !== "...");
}

// Reads a table's cells from its text. An item that ends in an ellipsis fills the rest of its row.
function cellsOf(text) {
  const bare = (item) => item.replace(/\.\.\.$/, "");
  const rows = itemsOf(text ?? "")?.map((row) => itemsOf(bare(row)));
  if (!rows?.length || rows.includes(null)) return null;
  const width = Math.max(...rows.map((row) => row.length));
  if (!width || width > 24 || rows.length > 24) return null;
  return rows.map((row) => {
    const filler = row.at(-1)?.endsWith("...") ? Array(width - row.length).fill(row.at(-1)) : [];
    return [...row, ...filler].map((cell) => bare(cell).replace(/^'(.)'$/, "$1"));
  });
}

// Adds a variable to the list, as a grid if it is one, with whatever the step changed marked.
function showVariable(list, name, text, before, isChanged) {
  const term = list.appendChild(document.createElement("dt"));
  const value = list.appendChild(document.createElement("dd"));
  term.textContent = name;
  term.classList.toggle("changed", isChanged);
  const cells = cellsOf(text);
  if (!cells) return void (value.textContent = text);
  const old = isChanged ? cellsOf(before) : null;
  const oldCell = (row, column) => (old[row] ?? old.at(-1))[column] ?? (old[row] ?? old.at(-1)).at(-1);
  const places = cells.flatMap((row, r) => row.map((cell, c) => [r, c, cell]));
  const marked = old ? places.filter(([r, c, cell]) => cell !== oldCell(r, c)) : [];
  value.className = "board";
  draw(value, { cells, marked: marked.map(([r, c]) => `${r},${c}`), colors: [], first: 0 }, `${name} = ${text}`);
}

// Replays the steps up to one, and gives the calls that are open, the globals, and the output.
function stateAt(trace, shown) {
  const calls = [];
  const globals = new Map();
  const before = new Map();
  let printed = "";
  trace.steps.slice(0, shown + 1).forEach(([, call, depth, name, changes, seen, text], index) => {
    if (calls[depth]?.call !== call) calls[depth] = { call, name, values: new Map() };
    calls.length = depth + 1;
    for (const [variable, value] of [...seen, ...changes]) {
      const values = trace.globals.includes(variable) ? globals : calls[depth].values;
      if (index === shown) before.set(variable, values.get(variable));
      values.set(variable, value);
    }
    printed += text;
  });
  return { calls, globals, before, printed };
}

// Returns the function that moves a stepper on or back.
function stepperOf(stepper) {
  const trace = JSON.parse(stepper.querySelector("script").textContent);
  const part = (selector) => stepper.querySelector(selector);
  const lines = [...part(".source").children];
  const last = trace.steps.length - 1;
  let shown = 0;

  function show(index) {
    shown = Math.min(Math.max(index, 0), last);
    const [line, , , , changes] = trace.steps[shown];
    const { calls, globals, before, printed } = stateAt(trace, shown);
    lines.forEach((each, number) => each.classList.toggle("current", number === line - 1));
    part(".source").scrollTop = lines[line - 1].offsetTop - part(".source").clientHeight / 2;
    part(".calls").textContent = calls.map((call) => call.name).filter(Boolean).slice(-6).join(" › ");
    part(".variables").replaceChildren();
    const changed = new Set(changes.map(([name]) => name));
    for (const [name, text] of new Map([...globals, ...calls.at(-1).values])) {
      showVariable(part(".variables"), name, text, before.get(name), changed.has(name));
    }
    part(".printed").textContent = printed;
    part("input").value = shown;
    part(".position").textContent = `${shown + 1} / ${last + 1}`;
    part(".back").setAttribute("aria-disabled", shown === 0);
    part(".next").setAttribute("aria-disabled", shown === last);
  }

  part(".back").addEventListener("click", () => show(shown - 1));
  part(".next").addEventListener("click", () => show(shown + 1));
  part("input").addEventListener("input", (event) => show(Number(event.target.value)));
  stepper.querySelectorAll(".telling button").forEach((button, place) => {
    button.addEventListener("click", () => show(trace.telling[place]));
  });
  // A line of the source leads to the next time that it runs, and then round to the first.
  lines.forEach((each, number) => {
    each.addEventListener("click", () => {
      const runs = trace.steps.flatMap(([line], index) => (line === number + 1 ? [index] : []));
      if (runs.length) show(runs.find((index) => index > shown) ?? runs[0]);
    });
  });
  part(".controls").hidden = false;
  show(trace.telling.at(-1) ?? 0);
  return (by) => show(shown + by);
}
