"use strict";

const CELL = 36;
const MARGIN = 22;
const PLAYS = ".play, .stepper";

// Sorts the table by a heading's column, or turns the order round if it is sorted so already.
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const entries = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    const text = "blank" in cell.dataset ? "" : cell.textContent;
    return { row, text, number: Number(cell.dataset.key) };
  });
  const order = (a, b) => (isNaN(a.number) ? collator.compare(a.text, b.text) : a.number - b.number);
  // Blank cells go last in either direction.
  entries.sort((a, b) => (a.text && b.text ? sign * order(a, b) : !a.text - !b.text));
  body.append(...entries.map((entry) => entry.row));
}

// Adds an SVG element to a parent, and returns it.
function shape(parent, name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  parent.append(element);
  return element;
}

// Draws one frame of a play as a grid of tiles, in place of the one before.
function draw(board, frame, caption) {
  const colors = new Map(frame.colors);
  const marked = new Set(frame.marked);
  const columns = frame.cells.reduce((most, row) => Math.max(most, row.length), 0);
  const longest = frame.cells.flat().reduce((most, cell) => Math.max(most, cell.length), 0);
  const wide = Math.max(CELL, 11 * longest + 14);
  const width = MARGIN + columns * wide + 2;
  const height = MARGIN + frame.cells.length * CELL + 2;
  const left = (column) => MARGIN + column * wide;
  const top = (row) => MARGIN + row * CELL;

  board.replaceChildren();
  const viewBox = `0 0 ${width} ${height}`;
  const zoom = Math.min(Math.max(240 / Math.max(width, height), 1), 1.6);
  const picture = shape(board, "svg", { viewBox, width: width * zoom, role: "img" });
  picture.setAttribute("aria-label", caption);
  const number = (x, y, index) => shape(picture, "text", { class: "index", x, y }, index + (frame.first ?? 1));
  for (let column = 0; column < columns; column++) number(left(column) + wide / 2, 10, column);
  frame.cells.forEach((cells, row) => {
    number(10, top(row) + CELL / 2, row);
    cells.forEach((text, column) => {
      const tile = shape(picture, "g", {
        class: marked.has(`${row},${column}`) ? "tile marked" : "tile",
        "data-color": colors.get(text) ?? "",
        transform: `translate(${left(column)} ${top(row)})`,
      });
      shape(tile, "rect", { x: 2, y: 2, width: wide - 4, height: CELL - 4, rx: 5 });
      shape(tile, "text", { x: wide / 2, y: CELL / 2 }, text);
    });
  });
}

const players = new Map();
// The play that the arrow keys step through when the focus does not say which is meant.
let latestPlay = null;

// Returns the function that steps through a play. A board is drawn only when it is first needed,
// which keeps a large class's page quick.
function playerOf(play) {
  if (players.has(play)) return players.get(play);
  if (play.matches(".stepper")) return players.set(play, stepperOf(play)).get(play);
  const frames = JSON.parse(play.querySelector("script").textContent);
  const captions = [...play.querySelectorAll("li")];
  const [back, next] = play.querySelectorAll("button");
  let shown = 0;

  function step(by) {
    shown = Math.min(Math.max(shown + by, 0), frames.length - 1);
    draw(play.querySelector(".board"), frames[shown], captions[shown].textContent);
    captions.forEach((caption, index) => caption.classList.toggle("shown", index === shown));
    play.querySelector(".position").textContent = `${shown + 1} / ${frames.length}`;
    // A button that was truly disabled would lose the keyboard's focus.
    back.setAttribute("aria-disabled", shown === 0);
    next.setAttribute("aria-disabled", shown === frames.length - 1);
  }

  back.addEventListener("click", () => step(-1));
  next.addEventListener("click", () => step(1));
  // Safari gives a pressed button no focus.
  play.addEventListener("click", () => (latestPlay = play));
  play.querySelector(".controls").hidden = frames.length < 2;
  play.classList.add("drawn");
  players.set(play, step);
  step(0);
  return step;
}

// Draws every play of a submission.
function drawPlays(submission) {
  for (const play of submission.querySelectorAll(PLAYS)) playerOf(play);
}

// Returns the play that an arrow key pressed on this element is meant for, if there is one.
function playFor(element) {
  const submission = element.closest(".submission");
  let play = element.closest(PLAYS) ?? latestPlay;
  if (submission && !submission.contains(play)) play = submission.querySelector(PLAYS);
  return play?.closest("details:not([open])") ? null : play;
}

// Opens the submission that the address names, and brings it to the top of the screen.
function revealLinked() {
  const submission = document.getElementById(location.hash.slice(1));
  const isFolded = submission?.matches("details.submission");
  // A reload folds the other submissions, so the old position would be somewhere else.
  history.scrollRestoration = isFolded ? "manual" : "auto";
  if (!isFolded) return;
  submission.open = true;
  drawPlays(submission);
  latestPlay = submission.querySelector(PLAYS);
  submission.querySelector("summary").focus({ preventScroll: true });
  submission.scrollIntoView();
}

// Keeps the table from scrolling sideways: it is set tighter, or else loses its groups.
function fitTable() {
  const results = document.querySelector(".results");
  if (!results) return;
  const isTooWide = () => results.querySelector("table").offsetWidth > results.clientWidth;
  results.classList.add("fitted");
  results.classList.remove("crowded", "without-groups");
  if (isTooWide()) results.classList.add("crowded");
  if (isTooWide()) results.classList.replace("crowded", "without-groups");
}

// Lets the week's table scroll with the page if it fits. If not, it scrolls in a box of its own.
function fitGrades() {
  const grades = document.querySelector(".grades");
  if (!grades) return;
  const fits = grades.querySelector("table").offsetWidth <= grades.clientWidth;
  grades.classList.toggle("fits", fits);
}

// Copies text in the old way, which needs a selection, and says whether the browser allowed it.
function copyBySelecting(listing, text) {
  listing.closest("details").open = true;
  getSelection().selectAllChildren(listing);
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return isCopied;
}

// Puts a whole fixed program on the clipboard, and says beside its button how that went.
async function copyProgram(program) {
  const listing = program.querySelector("pre");
  const text = program.dataset.exact ? JSON.parse(program.dataset.exact) : listing.textContent;
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is served without HTTPS, or shown in a frame, may not use the clipboard.
    isCopied = copyBySelecting(listing, text);
  }
  for (const other of document.querySelectorAll(".copy [role=status]")) other.textContent = "";
  const status = program.querySelector("[role=status]");
  status.textContent = isCopied ? status.dataset.copied : status.dataset.blocked;
}

// Opens everything for the printer, and folds it again afterwards.
function unfoldForPrinting() {
  const folded = document.querySelectorAll("details:not([open])");
  for (const details of folded) details.open = true;
  drawPlays(document);
  const refold = () => folded.forEach((details) => (details.open = false));
  addEventListener("afterprint", refold, { once: true });
}

for (const button of document.querySelectorAll("thead button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
for (const submission of document.querySelectorAll("details.submission")) {
  submission.addEventListener("toggle", () => drawPlays(submission));
  submission.querySelector("summary").addEventListener("click", () => {
    latestPlay = submission.querySelector(PLAYS);
  });
}
for (const program of document.querySelectorAll(".program")) {
  program.querySelector(".copy").hidden = false;
  program.querySelector("button").addEventListener("click", () => copyProgram(program));
}
for (const link of document.querySelectorAll("a[href^='#s-']")) {
  // Following the link moves the focus, so this has to come after it.
  link.addEventListener("click", () => setTimeout(revealLinked));
}
addEventListener("hashchange", revealLinked);
// While it loads, the browser follows the address itself, and takes the focus away.
addEventListener("load", revealLinked);
addEventListener("resize", fitTable);
addEventListener("resize", fitGrades);
addEventListener("beforeprint", unfoldForPrinting);
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!by || modified) return;
  const play = playFor(event.target);
  if (!play) return;
  event.preventDefault();
  latestPlay = play;
  playerOf(play)(by);
});

const loneSubmission = document.querySelector("section.submission");
if (loneSubmission) {
  drawPlays(loneSubmission);
  latestPlay = loneSubmission.querySelector(PLAYS);
}
fitTable();
fitGrades();
revealLinked();
