// A board that the reader draws on and runs. It always opens paused.
import {
  clamp,
  counted,
  isAlone,
  LONGEST_CATCH_UP,
  listenForKeys,
  showPlaying,
  startEach,
  wireControls,
} from "./controls.js";
import { listenForGestures } from "./gestures.js";
import { Painter, showsAt } from "./painter.js";
import { isSameRule, readLink, readRle, writeLink, writeRle } from "./rle.js";
import { boundsOf, contains, forgetOldest, grown, populationOf, Refusal, rect, Stepper } from "./stepper.js";

const WORK_SLICE = 12; // milliseconds of stepping between two pictures
const MESSAGE_TIME = 4000; // milliseconds, for good news; a problem stays until the reader goes on
const MOST_UNDOS = 100;

class Playground {
  constructor(host, parts, setup) {
    Object.assign(this, { host, parts, setup, undos: [], request: null, tool: parts.draw, cursor: null });
    this.stepper = new Stepper(setup);
    this.painter = new Painter(parts.canvas, this.stepper, setup);
    this.first = this.withRle(this.stepper.empty(setup.generation, 0), setup.pattern);
    this.first = { ...this.first, background: setup.background, expectsArrivals: true };
    this.start = this.world = this.first; // `start` is the last world that was drawn, pasted or linked.
    this.frameView = () => this.painter.fit(setup.view, setup.largestCell);
    parts.canvas.classList.toggle("any-theme", setup.suitsAnyTheme);
    parts.state.hidden = setup.rule.states === 2;
    this.wire();
    this.measure();
    this.pause();
    this.followLink();
    new ResizeObserver(() => this.measure()).observe(parts.stage);
  }

  withRle(world, text) {
    const { cells, position } = readRle(text, this.setup);
    return this.stepper.withCells(world, cells(...position));
  }

  // Showing

  measure() {
    const { width, height } = this.parts.stage.getBoundingClientRect();
    if (!width || !height) return; // It is in a tab that is closed.
    Object.assign(this.painter, { width, height });
    this.frameView?.(); // until the reader moves the view
    this.show();
  }

  moved() {
    this.frameView = null;
    this.show();
  }

  show() {
    const { world, parts, painter } = this;
    painter.paint(world, parts.stage.matches(".by-keys:focus") && this.cursor);
    const count = populationOf(world);
    const values = {
      generation: world.generation.toLocaleString("en"),
      population: world.background ? "∞" : count.toLocaleString("en"),
    };
    if (!parts.generation.matches(":focus")) parts.generation.value = values.generation;
    parts.generation.style.setProperty("--digits", values.generation.length);
    parts.population.textContent = values.population;
    parts.undo.setAttribute("aria-disabled", !this.undos.length);
    parts.state.style.setProperty("--swatch", this.setup.look.states[parts.state.value]);
    for (const field of parts.frame.querySelectorAll("[data-field]"))
      field.textContent = values[field.dataset.field];
    parts.stage.querySelectorAll(".text").forEach((text, index) => {
      const mark = this.setup.look.texts[index];
      text.hidden = !showsAt(mark, world.generation);
      if (mark.at) [text.style.left, text.style.top] = painter.pixelAt(...mark.at).map((side) => `${side}px`);
    });
  }

  say(text, isPassing = false) {
    clearTimeout(this.messageTimer);
    this.parts.message.textContent = text;
    if (isPassing) this.messageTimer = setTimeout(() => this.say(""), MESSAGE_TIME);
  }

  speak(text = `Generation ${this.world.generation}, population ${this.parts.population.textContent}`) {
    this.parts.spoken.textContent = text;
  }

  // Runs an action that may be refused, and then changes nothing.
  attempt(action, report = (text) => this.say(text)) {
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      report(error.message);
    }
  }

  fit() {
    const { world, painter, setup } = this;
    const box = boundsOf(world) ?? setup.view;
    const top = Math.max(this.start.generation, world.generation - Math.floor(painter.height) + 2);
    const whole = painter.isFlat ? rect(box.x, top, box.width, world.generation - top + 1) : box;
    const margin = Math.max(2, Math.max(whole.width, whole.height) / 20);
    this.frameView = () => painter.fit(grown(whole, margin, painter.isFlat ? 0 : margin), setup.usualCell);
    this.measure();
  }

  // Running

  pause() {
    cancelAnimationFrame(this.request);
    Object.assign(this, { request: null, work: null, goal: null });
    showPlaying(this.parts.play, false);
  }

  // Goes on to a generation as quickly as it can; or without one, plays at the chosen speed.
  run(goal = null) {
    this.pause();
    this.say("");
    this.goal = goal;
    let [before, owed] = [performance.now(), goal === null ? 0 : goal - this.world.generation];
    const slice = goal === null ? WORK_SLICE : 4 * WORK_SLICE; // On the way to a goal, pictures matter less.
    const tick = () => {
      const [now, shown] = [performance.now(), this.world];
      const rate = goal === null ? this.setup.rate * this.parts.speed.value : 0;
      owed += (clamp(now - before, 0, LONGEST_CATCH_UP) * rate) / 1000;
      before = now;
      this.request = requestAnimationFrame(tick);
      const stop = (text) => {
        owed = 0;
        this.pause();
        this.say(`${text} The run stops here.`);
      };
      this.attempt(() => {
        while (owed >= 1 && performance.now() - now < slice) owed -= this.advance();
      }, stop);
      if (goal === null) this.noteLag(owed > 1 + rate / 2 && this.world.generation - shown.generation < 2);
      if (goal === null) owed = Math.min(owed, 1 + rate / 2);
      if (!this.host.isConnected || this.world.generation === goal) this.pause();
      if (this.world !== shown) this.stepped();
    };
    showPlaying(this.parts.play, true);
    tick();
  }

  noteLag(isLagging) {
    if (isLagging && this.world.tiles.size > 100)
      this.say("The pattern is large, so it runs more slowly.", true);
  }

  // Does a little of the next generation. Returns 1 if that finished it.
  advance() {
    this.work ??= this.stepper.step(this.world);
    const { done, value } = this.work.next();
    if (!done) return 0;
    const arrivals = value.expectsArrivals && this.setup.arrivals[value.generation];
    [this.world, this.work] = [arrivals ? this.withRle(value, arrivals) : value, null];
    return 1;
  }

  stepped() {
    forgetOldest(this.world);
    if (this.painter.isFlat) {
      this.painter.reveal(null, this.world.generation);
      this.cursor &&= [this.cursor[0], this.world.generation];
    }
    this.show();
    if (this.request === null) this.speak();
  }

  // What has been forgotten is worked out again from the start.
  goTo(generation) {
    const goal = Math.max(generation, 0);
    this.pause();
    while (this.world.generation > goal && this.world.before) this.world = this.world.before;
    if (this.world.generation > goal && this.start.generation <= goal) this.world = this.start;
    if (this.start.generation > this.world.generation) this.start = this.world;
    this.stepped();
    if (this.world.generation < goal) this.run(goal);
  }

  toggle() {
    if (this.request === null) return this.run();
    this.pause();
    this.speak();
  }

  // Editing

  remember() {
    this.undos = [...this.undos.slice(1 - MOST_UNDOS), [this.world, this.start]];
    // Older ones keep no past, or each could hold a whole history.
    const old = this.undos.at(-3);
    if (old) this.undos[this.undos.length - 3] = old.map((world) => ({ ...world, before: null }));
  }

  undo() {
    this.pause();
    [this.world, this.start] = this.undos.pop() ?? [this.world, this.start];
    this.stepped();
  }

  replace(world) {
    this.pause();
    this.say("");
    this.remember();
    this.start = this.world = world;
    this.cursor = null;
    this.stepped();
  }

  // A stroke that begins on a cell which already has the chosen state erases.
  beginStroke([x, y]) {
    const { parts, painter } = this;
    this.wasPlaying = this.request !== null && this.goal === null;
    this.pause();
    this.say("");
    this.remember();
    // Drawing in an earlier row of a 1-D run goes back to that generation.
    while (painter.isFlat && this.world.generation > y && this.world.before) this.world = this.world.before;
    const state = Number(parts.state.value);
    const old = this.stepper.stateAt(this.world, x, painter.isFlat ? 0 : y);
    this.ink = this.tool === parts.erase || old === state ? 0 : state;
    this.extendStroke([[x, y]]);
  }

  extendStroke(points) {
    const cells = points.map(([x, y]) => [x, this.painter.isFlat ? 0 : y, this.ink]);
    this.attempt(() => {
      const onBoard = cells.filter(([x, y]) => contains(this.stepper.room, x, y));
      this.start = this.world = this.stepper.withCells(this.world, onBoard);
    });
    this.show();
  }

  endStroke() {
    if (this.wasPlaying) this.run();
  }

  // The keyboard's cursor starts in the middle of the view, and comes back there if it has been left behind.
  moveCursor(dx, dy) {
    const { painter, world, stepper } = this;
    const isInView = this.cursor && contains(painter.view, ...this.cursor);
    const [x, y] = isInView ? this.cursor : [painter.x, painter.y].map(Math.floor);
    const { room } = stepper;
    const row = clamp(y + dy, room.y, room.y + room.height - 1);
    this.cursor = [clamp(x + dx, room.x, room.x + room.width - 1), painter.isFlat ? world.generation : row];
    this.parts.stage.classList.add("by-keys");
    if (dx || dy) painter.reveal(...this.cursor);
    this.show();
    const state = stepper.stateAt(world, this.cursor[0], row);
    this.speak(`${this.setup.rule.stateNames[state]}, x ${this.cursor[0]}, y ${this.cursor[1]}`);
  }

  drawAtCursor() {
    this.moveCursor(0, 0);
    this.beginStroke(this.cursor);
    this.endStroke();
    this.moveCursor(0, 0);
  }

  // Copying and pasting

  paste(text) {
    const { stepper, setup, painter } = this;
    const { width, height, position, cells, rule } = readRle(text, setup);
    const { room } = stepper;
    const centred = [room.x + (room.width - width) / 2, room.y + (room.height - height) / 2].map(Math.ceil);
    const fits = ([x, y]) => contains(room, x, y) && contains(room, x + width - 1, y + height - 1);
    if (painter.isFlat && height > 1)
      throw new Refusal("This rule runs on one row, and the pattern has several.");
    this.replace(
      stepper.withCells(stepper.empty(0), cells(...(position && fits(position) ? position : centred))),
    );
    this.fit();
    if (rule && !isSameRule(rule, setup.rule.name)) {
      this.say(`The pattern names the rule ${rule}, but this page runs ${setup.rule.name}.`);
    } else this.say(`Loaded ${counted(populationOf(this.world), "cell")}.`, true);
  }

  openDialog(prompt, text) {
    const { parts } = this;
    [parts.prompt.textContent, parts.text.value, parts.problem.textContent] = [prompt, text, ""];
    parts.load.hidden = Boolean(text);
    parts.dialog.showModal();
    parts.text.select();
  }

  async copy(what, text) {
    try {
      await navigator.clipboard.writeText(text);
      this.say(`The ${what} is copied.`, true);
    } catch {
      this.openDialog(`Copy the ${what} from here.`, text); // Pages without https have no clipboard.
    }
  }

  get number() {
    return [...document.querySelectorAll(".liferender-playground")].indexOf(this.host) + 1;
  }

  copyLink() {
    const address = new URL(writeLink(this.world, this.number, this.setup), location.href).href;
    if (!address.startsWith("about:")) history.replaceState(history.state, "", address);
    this.copy("link", address);
  }

  followLink() {
    const open = () => {
      const world = readLink(location.hash, this.number, this.setup, this.stepper);
      if (!world) return;
      this.replace(world);
      this.fit();
      this.host.scrollIntoView({ block: "nearest" });
    };
    this.attempt(open, (text) => this.say(`The link cannot be opened. ${text}`));
  }

  wire() {
    const { host, parts, painter, setup, stepper } = this;
    const { stage } = parts;
    const zoom = (factor) => () => {
      painter.zoom(
        factor,
        ...(stage.matches(".by-keys") && this.cursor ? painter.pixelAt(...this.cursor) : []),
      );
      this.moved();
    };
    const run = {
      toggle: () => this.toggle(),
      stepBack: () => this.goTo(this.world.generation - 1),
      stepForward: () => this.goTo((this.goal ?? this.world.generation) + 1),
    };
    const clicks = {
      rewind: () => this.goTo(this.start.generation),
      undo: () => this.undo(),
      zoomIn: zoom(1.5),
      zoomOut: zoom(1 / 1.5),
      fit: () => this.fit(),
      clear: () => {
        this.replace(stepper.empty(0));
        if (painter.isFlat) this.fit();
      },
      reset: () => {
        this.replace(this.first);
        this.frameView = () => painter.fit(setup.view, setup.largestCell);
        this.measure();
      },
      paste: () => this.openDialog("Paste a pattern in RLE, such as bo$2bo$3o!", ""),
      copy: () => this.copy("RLE", writeRle(this.world, setup)),
      link: () => this.copyLink(),
      close: () => parts.dialog.close(),
      load: () => {
        const load = () => {
          this.paste(parts.text.value);
          parts.dialog.close();
        };
        this.attempt(load, (text) => parts.problem.replaceChildren(text));
      },
    };
    for (const tool of [parts.draw, parts.erase, parts.move]) {
      clicks[tool.id] = () => {
        this.tool.setAttribute("aria-pressed", false);
        this.tool = tool;
        tool.setAttribute("aria-pressed", true);
        stage.classList.toggle("pans", tool === parts.move);
      };
    }
    for (const [id, click] of Object.entries(clicks))
      parts[id].addEventListener("click", () => this.attempt(click));
    parts.state.addEventListener("change", () => {
      clicks.draw();
      this.show();
    });
    parts.generation.addEventListener("focus", () => parts.generation.select());
    parts.generation.addEventListener("blur", () => this.show());
    parts.generation.addEventListener("change", () => {
      const digits = parts.generation.value.replace(/[\s,]/g, "");
      stage.focus({ preventScroll: true });
      if (/^\d{1,15}$/.test(digits)) this.goTo(Number(digits));
      else this.say("A generation is a whole number, such as 100.");
    });
    const keys = { ",": run.stepBack, ".": run.stepForward, Home: clicks.rewind, "Control+z": clicks.undo };
    listenForKeys(host, {
      ...wireControls(parts, run),
      ...keys,
      i: clicks.zoomIn,
      o: clicks.zoomOut,
      f: clicks.fit,
    });
    this.wireBoard();
    this.wireClipboard();
    addEventListener("hashchange", () => host.isConnected && this.followLink());
  }

  wireBoard() {
    const { parts, painter } = this;
    const { stage } = parts;
    listenForGestures(stage, painter, {
      pans: () => this.tool === parts.move || painter.size < 1, // A stroke there could not be seen.
      begin: (cell) => this.beginStroke(cell),
      extend: (cells) => this.extendStroke(cells),
      end: () => this.endStroke(),
      abandon: () => {
        this.undo();
        this.endStroke();
      },
      moved: () => this.moved(),
    });
    const ways = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    stage.addEventListener("keydown", (event) => {
      const way = ways[event.key];
      if (!(way || event.key === "Enter") || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      if (!way) return this.drawAtCursor();
      if (!event.shiftKey) return this.moveCursor(...way);
      painter.pan((-way[0] * painter.width) / 5, (-way[1] * painter.height) / 5);
      this.moved();
    });
    stage.addEventListener("keyup", (event) => event.key === "Tab" && this.moveCursor(0, 0));
    stage.addEventListener("blur", () => this.show());
    parts.frame.addEventListener("pointerdown", () => stage.classList.remove("by-keys"), { capture: true });
  }

  // A browser sends these to the page, not to what has the focus, unless that is a text field.
  wireClipboard() {
    const { host, setup } = this;
    const isMeant = () =>
      (document.activeElement === host || isAlone(host)) &&
      !host.shadowRoot.activeElement?.matches("input, textarea");
    document.addEventListener("paste", (event) => {
      if (isMeant()) this.attempt(() => this.paste(event.clipboardData.getData("text/plain")));
    });
    document.addEventListener("copy", (event) => {
      if (!isMeant() || String(getSelection())) return;
      event.preventDefault();
      this.attempt(() => event.clipboardData.setData("text/plain", writeRle(this.world, setup)));
    });
  }
}

startEach("playground", (...given) => new Playground(...given));
