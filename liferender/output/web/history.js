// All that a reader has done in a playground, as a list of edits from which any board can be worked out again.
//
// An edit is a whole board, { generation, rle, background, hasArrivals }, or a stroke on an earlier edit,
// { parent, generation, cells }. An edit and its ancestors make one run, whose strokes come in as it reaches
// their generations. Each world notes the last `edit` in it.
//
// Undo and Redo move along the list. It only grows at its end, as in Emacs, so Undo alone reaches every edit.
import { readRle } from "./rle.js";
import { contains, Refusal } from "./stepper.js";

export class History {
  constructor(stepper, setup) {
    Object.assign(this, { stepper, setup, edits: [], at: -1 });
    this.add(this.ownBoard());
  }

  // It has no `rle`, since the page has that.
  ownBoard() {
    return { generation: this.setup.generation, background: this.setup.background, hasArrivals: true };
  }

  // `seen` is the generation at which the reader left an edit, and so where Undo comes back to.
  // After an Undo, the edit that it led to is listed again, so that the next Undo takes back just the new one.
  add(...edits) {
    this.beforeAdding = { length: this.edits.length, at: this.at };
    if (this.at < this.edits.length - 1) this.edits.push(this.current);
    for (const edit of edits) this.edits.push(Object.assign(edit, { seen: edit.seen ?? edit.generation }));
    this.moveTo(this.edits.length - 1);
  }

  // For a stroke that came to nothing.
  takeBack() {
    this.edits.length = this.beforeAdding.length;
    this.moveTo(this.beforeAdding.at);
  }

  moveTo(at) {
    [this.at, this.current] = [at, this.edits[at]];
    const run = [];
    for (let edit = this.current; edit; edit = edit.parent) run.push(edit);
    this.root = run.at(-1);
    this.byGeneration = new Map();
    for (const edit of run.reverse()) {
      if (!this.byGeneration.has(edit.generation)) this.byGeneration.set(edit.generation, []);
      this.byGeneration.get(edit.generation).push(edit);
    }
    this.generations = [...this.byGeneration.keys()];
    // The world at which an edit was left saves working it out again, but may hold a long past.
    const near = this.edits.slice(Math.max(at - 1, 0), at + 2);
    for (const edit of this.edits) if (!near.includes(edit)) edit.world = null;
  }

  forgetWorlds() {
    this.bare = null;
    for (const edit of this.edits) edit.world = null;
  }

  lastEditBy(generation) {
    return this.byGeneration.get(this.generations.findLast((each) => each <= generation))?.at(-1);
  }

  strokesAt(generation) {
    return this.byGeneration.get(generation).flatMap((edit) => edit.cells ?? []);
  }

  // The latest world of the current run that is known, and not past the goal.
  nearest(goal, known) {
    const [latest] = [known, this.current.world]
      .map((last) => {
        let world = last;
        while (world && (world.generation > goal || world.edit !== this.lastEditBy(world.generation)))
          world = world.before;
        return world;
      })
      .filter(Boolean)
      .sort((one, other) => other.generation - one.generation);
    return latest ?? this.firstWorld();
  }

  firstWorld() {
    if (this.bare?.edit !== this.root) this.bare = this.worldOf(this.root);
    return this.withStrokes(this.bare);
  }

  worldOf(edit) {
    const { generation, background = 0, hasArrivals, rle = this.setup.pattern } = edit;
    return {
      ...this.withRle(this.stepper.empty(generation), rle),
      background,
      hasArrivals,
      since: generation,
      edit,
    };
  }

  // A world that has just been stepped to, with what the scene and the reader add in its generation.
  completed(world) {
    const arrivals = world.hasArrivals && this.setup.arrivals[world.generation];
    return this.withStrokes(arrivals ? this.withRle(world, arrivals) : world);
  }

  withStrokes(world) {
    const { generation } = world;
    if (!this.byGeneration.has(generation)) return world;
    return {
      ...this.stepper.withCells(world, this.strokesAt(generation)),
      edit: this.lastEditBy(generation),
    };
  }

  withRle(world, text) {
    const { cells, position } = readRle(text, this.setup);
    return this.stepper.withCells(world, cells(...(position ?? [0, 0])));
  }

  // As plain data: each edit once, and their `order`. That and each parent go by their places among those.
  get saved() {
    const places = new Map([...new Set(this.edits)].map((edit, index) => [edit, index]));
    const edits = [...places.keys()].map(({ world, parent, ...own }) => ({
      ...own,
      parent: places.get(parent),
    }));
    return { edits, order: this.edits.map((edit) => places.get(edit)), at: this.at };
  }

  restore({ edits, order, at }) {
    this.edits = this.checked(edits, order, at);
    this.moveTo(at);
  }

  addLinked(edits) {
    this.add(...this.checked(edits, [...edits.keys()], edits.length - 1));
  }

  // Saved edits, or those of a link, in their order. It throws if they are damaged.
  checked(saved, order, at) {
    const { stepper, setup } = this;
    const isCell = (cell) =>
      cell?.length === 3 &&
      cell.every?.(Number.isSafeInteger) &&
      contains(stepper.room, cell[0], cell[1]) &&
      cell[2] in setup.rule.stateNames;
    const backgrounds = setup.rule.fillsEmptySpace && !setup.board?.width ? setup.rule.states : 1;
    const edits = [];
    for (const each of Array.isArray(saved) ? saved : []) {
      const edit = { ...each, parent: edits[each?.parent] };
      const { parent, generation, seen, cells, background = 0, rle = "" } = edit;
      const isSound = parent
        ? generation >= parent.generation && cells?.every?.(isCell)
        : generation >= 0 && !cells && background >= 0 && background < backgrounds && typeof rle === "string";
      if (!isSound || ![generation, seen, background].every(Number.isSafeInteger))
        throw new Refusal("Its numbers are damaged.");
      edits.push(edit);
    }
    const listed = Array.isArray(order) ? order.map((place) => edits[place]) : [];
    if (!listed[at] || !listed.every(Boolean)) throw new Refusal("Its numbers are damaged.");
    let root = listed[at];
    while (root.parent) root = root.parent;
    this.bare = this.worldOf(root);
    return listed;
  }
}
