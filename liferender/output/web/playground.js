// A board that the reader draws on and runs. It always opens paused.
import {
  clamp,
  counted,
  isAlone,
  LONGEST_CATCH_UP,
  listenForKeys,
  showPlaying,
  startEach,
  whenParsed,
  wireControls,
} from "./controls.js";
import { listenForGestures } from "./gestures.js";
import { History } from "./history.js";
import { readLink, writeLink } from "./links.js";
import { Painter, showsAt } from "./painter.js";
import { readPasted, runsOf, writeRle } from "./rle.js";
import {
  boundsOf,
  contains,
  forgetOldest,
  grown,
  overlap,
  populationOf,
  Refusal,
  rect,
  Stepper,
} from "./stepper.js";
import { placesOf, watchOtherTabs } from "./store.js";

const WORK_SLICE = 12; // milliseconds of stepping between two pictures
const MESSAGE_TIME = 4000; // milliseconds, for good news; a problem stays until the reader goes on

class Playground {
  constructor(host, parts, skin) {
    const { setup } = skin;
    Object.assign(this, { host, parts, setup, request: null, goal: null, tool: parts.draw, cursor: null });
    this.stepper = new Stepper(setup);
    this.history = new History(this.stepper, setup);
    this.painter = new Painter(parts.canvas, this.stepper, setup.rule);
    [this.place] = placesOf(host, parts.warning);
    this.frameView = this.scenesView = () => this.painter.fit(setup.view, setup.largestCell);
    parts.frame.style.setProperty("--ratio", setup.view.width / setup.view.height);
    parts.state.hidden = setup.rule.states === 2;
    this.wire();
    this.wear(skin);
    this.measure();
    this.restore();
    this.followLink();
    new ResizeObserver(() => this.measure()).observe(parts.stage);
    watchOtherTabs(host, () => this.catchUp());
  }

  // Keeping the reader's work

  // `link` is the fragment in the address bar, for as long as that shows this very board.
  save(link = null) {
    const { history, painter } = this;
    history.current.seen = this.goal ?? this.world.generation;
    const view = this.frameView === this.scenesView ? null : [painter.x, painter.y, painter.size];
    this.place.save({ ...history.saved, view, link });
    this.setLink(link);
  }

  setLink(link) {
    if ((link || location.hash === this.link) && !location.href.startsWith("about:"))
      window.history.replaceState(window.history.state, "", location.href.split("#")[0] + (link ?? ""));
    this.link = link;
  }

  // Only the generation has changed. A playground that was only watched opens at its start again.
  saveGeneration() {
    const isElsewhere = this.history.current.seen !== this.world.generation;
    if (isElsewhere && this.place.work && !this.catchUp()) this.save();
  }

  restore() {
    const { work } = this.place;
    const open = () => {
      this.history.restore(work);
      if (work.view?.length === 3 && work.view.every(Number.isFinite)) {
        [this.painter.x, this.painter.y] = work.view;
        this.painter.zoom(work.view[2] / this.painter.size);
        this.frameView = null;
      }
      this.goTo(this.history.current.seen);
    };
    if (work) this.attempt(open, (text) => this.say(`Your saved work cannot be opened. ${text}`));
  }

  // With what another tab has done. Returns whether there was any.
  catchUp() {
    if (!this.place.refresh()) return false;
    this.setLink(null);
    this.restore();
    return true;
  }

  // Showing

  wear({ setup: { look } }) {
    const { parts, stepper } = this;
    this.painter.wear(look);
    parts.canvas.classList.toggle("any-theme", look.suitsAnyTheme);
    for (const [index, swatch] of parts.frame.querySelectorAll(".legend i").entries())
      swatch.style.background = look.swatches[index];
    for (const [index, text] of parts.texts.querySelectorAll(":scope > *").entries())
      Object.assign(text.style, look.texts[index].style);
    if (this.world && JSON.stringify(look.memory) === JSON.stringify(stepper.memory)) return this.show();
    // Trails and ages of another length must be gathered again.
    const goal = this.goal ?? this.world?.generation ?? 0;
    stepper.memory = look.memory;
    this.history.forgetWorlds();
    this.world = this.history.firstWorld();
    this.goTo(goal);
  }

  measure() {
    const [width, height] = ["width", "height"].map((side) =>
      parseFloat(getComputedStyle(this.parts.stage)[side]),
    );
    if (!this.parts.stage.clientWidth || !height) return; // It is in a tab that is closed.
    Object.assign(this.painter, { width, height });
    this.frameView?.(); // until the reader moves the view
    this.show();
  }

  moved() {
    this.frameView = null;
    this.show();
  }

  show() {
    const { world, parts, painter, history } = this;
    painter.paint(world, parts.stage.matches(".by-keys:focus") && this.cursor);
    const count = populationOf(world);
    const values = {
      generation: world.generation.toLocaleString("en"),
      population: world.background ? "∞" : count.toLocaleString("en"),
    };
    if (!parts.generation.matches(":focus")) parts.generation.value = values.generation;
    parts.generation.style.setProperty("--digits", values.generation.length);
    parts.population.textContent = values.population;
    parts.undo.setAttribute("aria-disabled", history.at === 0);
    parts.redo.setAttribute("aria-disabled", history.at === history.edits.length - 1);
    parts.state.style.setProperty("--swatch", painter.look.states[parts.state.value]);
    for (const field of parts.frame.querySelectorAll("[data-field]"))
      field.textContent = values[field.dataset.field];
    parts.texts.querySelectorAll(":scope > *").forEach((text, index) => {
      const mark = painter.look.texts[index];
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
    const top = Math.max(this.history.root.generation, world.generation - Math.floor(painter.height) + 2);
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
  run(goal = null, onArrival = null) {
    this.pause();
    if (goal === null) this.say("");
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
        this.saveGeneration();
        this.say(`${text} The run stops here.`);
      };
      this.attempt(() => {
        while (owed >= 1 && performance.now() - now < slice) owed -= this.advance();
      }, stop);
      if (goal === null) this.noteLag(owed > 1 + rate / 2 && this.world.generation - shown.generation < 2);
      if (goal === null) owed = Math.min(owed, 1 + rate / 2);
      if (!this.host.isConnected || this.world.generation === goal) this.pause();
      if (this.world !== shown) this.stepped();
      if (this.world.generation === goal) onArrival?.();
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
    [this.world, this.work] = [this.history.completed(value), null];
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
  goTo(generation, onArrival = null) {
    const goal = Math.max(generation, this.history.root.generation);
    this.pause();
    this.world = this.history.nearest(goal, this.world);
    if (this.world.generation < goal) {
      this.run(goal, onArrival);
      return this.request !== null && this.show();
    }
    this.stepped();
    onArrival?.();
  }

  // The same, at the reader's wish.
  seek(generation) {
    const earliest = this.history.root.generation;
    this.say("");
    this.goTo(generation, () => this.saveGeneration());
    if (earliest > Math.max(generation, 0))
      this.say(`The earliest generation that this board has is ${earliest.toLocaleString("en")}.`);
  }

  toggle() {
    if (this.request === null) {
      this.setLink(null);
      return this.run();
    }
    this.pause();
    this.saveGeneration();
    this.speak();
  }

  // Editing

  // Notes where Undo is to come back to.
  leave() {
    this.catchUp();
    Object.assign(this.history.current, { seen: this.goal ?? this.world.generation, world: this.world });
    this.pause();
    this.say("");
  }

  // By -1 for Undo, and by 1 for Redo.
  revisit(way) {
    const { history, painter } = this;
    this.leave();
    if (!history.edits[history.at + way]) return;
    history.moveTo(history.at + way);
    this.goTo(history.current.seen, () => {
      const box = boundsOf(this.world);
      if (box && !overlap(painter.isFlat ? { ...box, y: this.world.generation } : box, painter.view))
        this.fit();
    });
    this.save();
  }

  // With a whole board, as history.js has them. `frame` chooses the view.
  replace(board, frame) {
    this.leave();
    this.history.add(board);
    this.cursor = null;
    this.goTo(0, frame);
    this.save();
  }

  // A stroke that begins on a cell which already has the chosen state erases.
  beginStroke([x, y]) {
    const { parts, painter, history } = this;
    this.wasPlaying = this.request !== null && this.goal === null;
    this.leave();
    // Drawing in an earlier row of a 1-D run goes back to that generation.
    while (painter.isFlat && this.world.generation > y && this.world.before) this.world = this.world.before;
    const state = Number(parts.state.value);
    const old = this.stepper.stateAt(this.world, x, painter.isFlat ? 0 : y);
    this.ink = this.tool === parts.erase || old === state ? 0 : state;
    this.stroke = { parent: this.world.edit, generation: this.world.generation, cells: [] };
    history.add(this.stroke);
    this.extendStroke([[x, y]]);
  }

  extendStroke(points) {
    const { stepper, stroke } = this;
    if (stroke !== this.history.current) return; // A key or another tab has cut it short.
    const cells = points
      .map(([x, y]) => [x, this.painter.isFlat ? 0 : y, this.ink])
      .filter(([x, y]) => contains(stepper.room, x, y) && stepper.stateAt(this.world, x, y) !== this.ink);
    this.attempt(() => {
      this.world = { ...stepper.withCells(this.world, cells), edit: stroke };
      stroke.cells = stroke.cells.concat(cells);
    });
    this.show();
  }

  endStroke(isMeant = true) {
    const { history, stroke } = this;
    if (stroke !== history.current) return;
    if (isMeant && stroke.cells.length) this.save();
    else {
      history.takeBack();
      this.goTo(history.current.seen);
    }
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
    const { width, height, position, cells, differs } = readPasted(text, setup);
    const { room } = stepper;
    const centred = [room.x + (room.width - width) / 2, room.y + (room.height - height) / 2].map(Math.ceil);
    const fits = ([x, y]) => contains(room, x, y) && contains(room, x + width - 1, y + height - 1);
    if (painter.isFlat && height > 1)
      throw new Refusal("This rule runs on one row, and the pattern has several.");
    const corner = position && fits(position) ? position : centred;
    const world = stepper.withCells(stepper.empty(0), cells(...corner));
    const { x, y } = boundsOf(world);
    const rle = `#CXRLE Pos=${x},${y}\n${runsOf(world, setup).join("")}`;
    this.replace({ generation: 0, rle }, () => this.fit());
    this.say(`Loaded ${counted(populationOf(world), "cell")}. ${differs}`.trim(), !differs);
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

  copyLink() {
    this.leave();
    const link = writeLink(this.world, this.history, this.host);
    this.save(link);
    this.copy("link", new URL(link, location.href).href);
  }

  followLink() {
    const { history } = this;
    const link = location.hash;
    const open = () => {
      const linked = readLink(link, this.host);
      if (!linked) return;
      this.leave();
      this.host.scrollIntoView({ block: "nearest" });
      const isShown = link === this.place.work?.link && history.current.seen === linked.at(-1).seen;
      if (!isShown) history.addLinked(linked);
      this.cursor = null;
      this.goTo(history.current.seen, () => isShown || this.fit());
      this.save(link);
    };
    this.attempt(open, (text) => this.say(`The link cannot be opened. ${text}`));
  }

  wire() {
    const { host, parts, painter, setup, history } = this;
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
      stepBack: () => this.seek(this.world.generation - 1),
      stepForward: () => this.seek((this.goal ?? this.world.generation) + 1),
    };
    const clicks = {
      rewind: () => {
        const drawn = history.generations.findLast((each) => each < this.world.generation);
        this.seek(drawn ?? this.world.generation);
      },
      undo: () => this.revisit(-1),
      redo: () => this.revisit(1),
      zoomIn: zoom(1.5),
      zoomOut: zoom(1 / 1.5),
      fit: () => this.fit(),
      clear: () => this.replace({ generation: 0, rle: "!" }, () => painter.isFlat && this.fit()),
      reset: () =>
        this.replace(history.ownBoard(), () => {
          this.frameView = this.scenesView;
          this.measure();
        }),
      paste: () =>
        this.openDialog("Paste a pattern in RLE, such as bo$2bo$3o!, or the text of a .cells file.", ""),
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
    this.wireGeneration();
    const keys = {
      ",": run.stepBack,
      ".": run.stepForward,
      Home: clicks.rewind,
      "Control+z": clicks.undo,
      "Control+Shift+z": clicks.redo,
      "Control+y": clicks.redo,
    };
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

  // What is typed replaces the number. The click that brings the focus would put a caret in it instead.
  wireGeneration() {
    const { generation, stage } = this.parts;
    let isUntouched = false;
    generation.addEventListener("focus", () => {
      isUntouched = true;
      generation.select();
    });
    generation.addEventListener("click", () => isUntouched && generation.select());
    generation.addEventListener("input", () => (isUntouched = false));
    generation.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      isUntouched = false;
      stage.focus({ preventScroll: true });
    });
    generation.addEventListener("blur", () => {
      const digits = generation.value.replace(/[\s,]/g, "");
      if (!isUntouched && /^\d{1,15}$/.test(digits)) this.seek(Number(digits));
      else if (!isUntouched) this.say("A generation is a whole number, such as 100.");
      this.show();
    });
  }

  wireBoard() {
    const { parts, painter } = this;
    const { stage } = parts;
    listenForGestures(stage, painter, {
      pans: () => this.tool === parts.move || painter.size < 1, // A stroke there could not be seen.
      begin: (cell) => this.beginStroke(cell),
      extend: (cells) => this.extendStroke(cells),
      end: () => this.endStroke(),
      abandon: () => this.endStroke(false),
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

whenParsed(() =>
  startEach("playground", (...given) => {
    const playground = new Playground(...given);
    return (skin) => playground.wear(skin);
  }),
);
