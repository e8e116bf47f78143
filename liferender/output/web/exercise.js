// Lays cells over the boards of an exercise, and checks them against answers that were worked out beforehand.
import { clamp, counted, startEach, whenParsed } from "./controls.js";
import { placesOf, watchOtherTabs, workFrom12 } from "./store.js";

function element(parent, tag, attributes = {}, style = {}) {
  const made = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const [name, value] of Object.entries(style)) made.style.setProperty(name, value);
  return made;
}

const percent = (share) => `${100 * share}%`;
const hasCells = (work) => Object.keys(work).length > 0;

function image(content, viewBox = "-.5 -.5 1 1") {
  const attributes = `xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}" preserveAspectRatio="none"`;
  return `url("data:image/svg+xml,${encodeURIComponent(`<svg ${attributes}>${content}</svg>`)}")`;
}

// What the style sheet needs to draw in a board's cells. Rings have two colours, so that they show on any board.
function shapesOf({ shape, shapeSize, outline, overhang }) {
  // The cell's outline cuts off the outer half of each line.
  const line = (color, width, dashes = "none") =>
    `<polygon points="${outline}" fill="none" stroke="${color}" stroke-width="${2 * width}"
      stroke-dasharray="${dashes}" vector-effect="non-scaling-stroke"/>`;
  const ring = (...lines) => image(lines.join(""), "0 0 100 100");
  return {
    "--shape": shape ? image(`<path d="${shape}"/>`) : "none",
    "--shape-size": percent(shapeSize),
    "--outline": `polygon(${outline.map(([x, y]) => `${x}% ${y}%`)})`,
    "--overhang": percent(-overhang),
    "--ruled-ring": ring(line("#8886", 0.75)),
    "--wrong-ring": ring(line("#fff", 3.5), line("#d92d20", 2.5, "5 2")),
    "--focus-ring": ring(line("#fff", 4.5), line("#1769e0", 3.5)),
  };
}

function paint(node, { color, icon }) {
  node.style.setProperty("--color", color);
  node.style.setProperty("--icon", icon ? image(icon.paths) : "none");
  node.classList.toggle("shapeless", Boolean(icon) && !icon.isOverShape);
}

class Board {
  // `setup.cells` is the answer, in rows, of which the first `given` are in the picture already.
  constructor(picture, setup) {
    Object.assign(this, { setup, showsAnswer: false, showsMistakes: false, isChecked: false });
    this.isOpen = setup.given < setup.cells.length;
    const { label, corners, starts, size, choices, hasLines } = setup;
    const figure = picture.closest("figure");
    for (const [name, value] of Object.entries(shapesOf(setup))) figure.style.setProperty(name, value);
    picture.firstElementChild.setAttribute("aria-hidden", "true"); // The cells speak for it.
    const name = `${label}, ${this.isOpen ? "to fill in" : "given"}`;
    this.grid = element(picture, "div", { role: this.isOpen ? "grid" : "table", "aria-label": name });
    this.grid.classList.toggle("unruled", !hasLines);
    this.cells = setup.cells.map((answers, row) => {
      const [[left, top], width] = [corners[row].map(percent), percent(size[0] * answers.length)];
      const line = element(this.grid, "div", { role: "row" }, { left, top, width, height: percent(size[1]) });
      line.ariaLabel = setup.rowNames?.[row] ?? `Row ${row + 1}`;
      return answers.map((answer, column) => {
        const node = element(line, "div", { role: this.isOpen ? "gridcell" : "cell" });
        const isGiven = row < setup.given;
        if (this.isOpen) node.tabIndex = -1;
        if (this.isOpen && isGiven) node.setAttribute("aria-readonly", "true");
        const spot = `${BigInt(starts[row][0]) + BigInt(column)},${starts[row][1]}`;
        node.cell = { node, row, column, spot, answer, isGiven, value: isGiven ? answer : 0 };
        return node.cell;
      });
    });
    this.blanks = this.cells.flat().filter((cell) => !cell.isGiven);
    for (const cell of this.cells.flat()) this.showCell(cell);
    if (!this.isOpen) return;
    if (choices.length > 2) this.addKey(figure);
    this.verdict = element(figure, "p", { class: "verdict" });
    this.focused = this.blanks[0];
    this.focused.node.tabIndex = 0;
    this.listen();
    // A board that is too wide for the screen opens at its middle.
    const pane = picture.parentElement;
    new ResizeObserver(() => {
      const hidden = pane.scrollWidth - pane.clientWidth;
      if (hidden > 1 && !pane.hasAttribute("data-scrolls")) pane.scrollLeft = hidden / 2;
      pane.toggleAttribute("data-scrolls", hidden > 1);
    }).observe(pane);
  }

  addKey(figure) {
    const [ground, ...choices] = this.setup.choices;
    const key = element(figure, "div", { class: "key" }, { "--ground": ground.color });
    const swatch = figure.querySelector(".any-theme") ? "filled any-theme" : "filled";
    choices.forEach((choice, index) => {
      const line = element(key, "p");
      paint(element(line, "i", { class: swatch }), choice);
      line.append(`${counted(index + 1, "tap")}: ${choice.name}`);
    });
  }

  // Its work is the `cells` that are filled in, and those that "Start again" has put `aside`, the latest last.
  // Each has a choice's id by "x,y", and keeps what the present view and style cannot show. It may be damaged.
  load() {
    const { cells, aside } = this.place.work ?? {};
    const isWork = (each) => each?.constructor === Object;
    this.work = isWork(cells) ? cells : {};
    this.aside = Array.isArray(aside) ? aside.filter(isWork) : [];
    const values = new Map([["dies", 1], ...this.setup.choices.map(({ id }, value) => [id, value])]);
    for (const cell of this.blanks) cell.value = values.get(this.work[cell.spot]) ?? 0;
    this.show({ isChecked: false, showsMistakes: false, showsAnswer: false });
  }

  // Version 1.2 saved a list of the blank cells' values for each try. The fullest one shows.
  takeFrom12(tries) {
    if (this.place.work || !tries.length) return;
    const filled = (values) =>
      this.blanks.map(({ spot }, at) => [spot, this.setup.idsIn12[values[at]]]).filter(([, id]) => id);
    const sorted = tries.map(filled).sort((one, other) => other.length - one.length);
    const [cells, ...aside] = sorted.map(Object.fromEntries);
    this.place.save({ cells, aside });
    this.load();
    this.onChange();
  }

  get state() {
    const { isChecked, showsMistakes, showsAnswer } = this;
    return { isChecked, showsMistakes, showsAnswer };
  }

  get mistakes() {
    return this.blanks.filter((cell) => cell.value !== cell.answer).length;
  }

  showCell({ node, column, value, answer, isGiven }) {
    const { choices } = this.setup;
    const shown = this.showsAnswer ? answer : value;
    const isWrong = this.showsMistakes && !this.showsAnswer && value !== answer;
    const where = `${node.parentElement.ariaLabel}, column ${column + 1}`;
    node.setAttribute("aria-label", `${where}: ${choices[shown].name}${isWrong ? ", wrong" : ""}`);
    node.classList.toggle("wrong", isWrong);
    node.classList.toggle("filled", shown > 0 && !isGiven);
    if (shown && !isGiven) paint(node, choices[shown]);
  }

  show(changes) {
    Object.assign(this, changes);
    for (const cell of this.blanks) this.showCell(cell);
    const { mistakes, verdict } = this;
    const result = mistakes ? `${counted(mistakes, "cell")} ${mistakes === 1 ? "is" : "are"} wrong` : "Right";
    verdict.textContent = this.showsAnswer ? "The answer" : this.isChecked ? result : "";
    verdict.dataset.result = this.isChecked && !this.showsAnswer ? (mistakes ? "wrong" : "right") : "";
    this.grid.setAttribute("aria-readonly", this.showsAnswer);
  }

  set(cell, value) {
    if (cell.isGiven || this.showsAnswer || cell.value === value) return;
    if (this.place.refresh()) this.load();
    cell.value = value;
    if (value) this.work[cell.spot] = this.setup.choices[value].id;
    else delete this.work[cell.spot];
    this.place.save({ cells: this.work, aside: this.aside });
    // Marked mistakes stay while the reader mends them, and the count goes down with them.
    if (this.isChecked) this.show({ isChecked: this.showsMistakes });
    else this.showCell(cell);
    this.onChange();
  }

  turn(cell) {
    this.set(cell, (cell.value + 1) % this.setup.choices.length);
  }

  // A mouse paints as it drags. A finger only taps, so that it can still scroll the page.
  listen() {
    const { grid } = this;
    let ink = null;
    let isPainted = false;
    grid.addEventListener("pointerdown", ({ target: { cell }, pointerType, button }) => {
      isPainted = pointerType === "mouse" && button === 0 && Boolean(cell);
      if (!isPainted) return;
      this.turn(cell);
      ink = cell.isGiven ? null : cell.value;
      addEventListener("pointerup", () => (ink = null), { once: true });
    });
    grid.addEventListener("pointerover", ({ target: { cell }, buttons }) => {
      if (cell && ink !== null && buttons === 1) this.set(cell, ink);
    });
    grid.addEventListener("click", ({ target: { cell }, detail }) => {
      if (cell && !(isPainted && detail)) this.turn(cell); // A screen reader clicks with no pointer.
      isPainted = false;
    });
    grid.addEventListener("focusin", ({ target: { cell } }) => {
      this.focused.node.tabIndex = -1;
      this.focused = cell;
      cell.node.tabIndex = 0;
    });
    grid.addEventListener("keydown", (event) => this.onKey(event));
  }

  onKey(event) {
    const { key, target } = event;
    const { cell } = target;
    const ways = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    const way = { ...ways, Home: [-Infinity, 0], End: [Infinity, 0] }[key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (way) {
      const row = this.cells[clamp(cell.row + way[1], 0, this.cells.length - 1)];
      row[clamp(cell.column + way[0], 0, row.length - 1)].node.focus();
    } else if (key === " " || key === "Enter") this.turn(cell);
    else if (key === "Delete" || key === "Backspace") this.set(cell, 0);
    else if (/^\d$/.test(key) && key in this.setup.choices) this.set(cell, Number(key));
    else return;
    event.preventDefault();
    event.stopPropagation(); // Slide shows and manuals turn their pages with the same keys.
  }
}

// Gives a question its buttons.
function wireQuestion(section, boards, template) {
  section.append(template.content.cloneNode(true));
  const [check, answer, again, back, mistakes, status] = section.lastElementChild.children;

  function update(changes) {
    for (const board of changes ? boards : []) board.show(changes);
    mistakes.hidden = !boards.some((board) => board.showsMistakes || (board.isChecked && board.mistakes));
    mistakes.setAttribute("aria-pressed", boards[0].showsMistakes);
    answer.setAttribute("aria-pressed", boards[0].showsAnswer);
    section.classList.toggle("solved", boards[0].showsAnswer);
    back.hidden = !boards.some((board) => board.aside.some(hasCells));
  }

  function changed() {
    status.textContent = "";
    update();
  }

  // `change` is given what a board shows, if the question has any work, and what it has put aside.
  function rework(change) {
    for (const board of boards) if (board.place.refresh()) board.load();
    const hasWork = boards.some((board) => hasCells(board.work));
    for (const board of boards) {
      board.place.save(change(hasWork ? [board.work] : [], board.aside));
      board.load();
    }
    changed();
  }

  check.addEventListener("click", () => {
    update({ isChecked: true, showsAnswer: false, showsMistakes: false });
    const right = boards.filter((board) => !board.mistakes).length;
    const score = `${right} of ${boards.length} boards ${right === 1 ? "is" : "are"} right. `;
    status.textContent = boards.length > 1 ? score : "";
    const verdicts = boards.map(({ setup, verdict }) => `${setup.label}: ${verdict.textContent}.`);
    element(status, "span", { class: "spoken" }).textContent = verdicts.join(" ");
  });
  mistakes.addEventListener("click", () => {
    update({ isChecked: true, showsAnswer: false, showsMistakes: !boards[0].showsMistakes });
    const first = section.querySelector(".wrong");
    first?.focus({ preventScroll: true });
    first?.closest("figure").scrollIntoView({ block: "nearest" });
    first?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (mistakes.hidden) check.focus();
  });
  answer.addEventListener("click", () => update({ showsAnswer: !boards[0].showsAnswer }));
  again.addEventListener("click", () => rework((shown, aside) => ({ aside: [...aside, ...shown] })));
  // What shows goes to the bottom of the pile, so that pressing on comes round to everything.
  back.addEventListener("click", () => {
    rework((shown, aside) => ({ cells: aside.at(-1), aside: [...shown, ...aside.slice(0, -1)] }));
    if (back.hidden) again.focus();
  });
  for (const board of boards) board.onChange = changed;
  update();
}

function startExercise(host, { sheet, hint, warning, buttons }, skin) {
  const places = placesOf(host, warning);
  let open = []; // the boards to fill in

  // Each skin has its own pictures, so the boards are made anew, and take up the state of those before.
  function wear({ setup, surface }) {
    const states = open.map((board) => board.state);
    sheet.replaceChildren(...surface.cloneNode(true).children);
    const pictures = [...sheet.querySelectorAll("[data-cells]")];
    open = pictures
      .map((picture, at) => new Board(picture, setup.boards[at]))
      .filter((board) => board.isOpen);
    for (const [at, board] of open.entries()) {
      board.place = places[at];
      board.load();
      board.show(states[at]);
    }
    const sections = [...sheet.querySelectorAll(".question:has(.open)")];
    const boardsIn = (section) => open.filter((board) => section.contains(board.grid));
    for (const section of sections) wireQuestion(section, boardsIn(section), buttons);
    sections[0].append(hint);
  }

  const savedBy12 = workFrom12(host, skin.setup.nameIn12);
  const numbers = skin.setup.boards.flatMap(({ given, cells }, number) =>
    given < cells.length ? number : [],
  );
  host.firstElementChild.remove();
  wear(skin);
  for (const [at, board] of open.entries()) board.takeFrom12(savedBy12(numbers[at]));
  watchOtherTabs(host, () => {
    const behind = open.filter((board) => board.place.refresh());
    for (const board of behind) board.load();
    for (const board of behind) board.onChange();
  });
  return wear;
}

whenParsed(() => startEach("exercise", startExercise));
