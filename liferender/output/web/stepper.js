// The one stepper. It knows no rule: it follows the decision tree that life/rules/flat_tree.py wrote.
//
// A world is one generation: a map of tiles, of which only those with live cells exist, so the plane has no
// edge. Neither a world nor a tile is ever changed. Each world points to the one `before` it and shares its
// unchanged tiles, which is all that a step back needs. Cells whose surroundings are as they
// were two generations ago will repeat themselves, so still lifes and blinkers cost almost nothing.
//
// A 1-D rule can bring all empty space to life, so a tile holds each state XOR the world's `background`.
// For trails and ages, `stamps` has tiles of the generation in which each cell last changed.
import { clamp } from "./controls.js";

const SIDE = 32;
const NOTHING = new Uint8Array(SIDE * SIDE);
const HISTORY_BYTES = 48e6;
export const NEVER = -1; // the stamp of a cell that has not changed

export class Refusal extends Error {} // Its message is for the reader.

export const rect = (x, y, width, height) => ({ x, y, width, height });
export const grown = (box, dx, dy) => rect(box.x - dx, box.y - dy, box.width + 2 * dx, box.height + 2 * dy);
export const contains = (box, x, y) =>
  x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
const modulo = (value, size) => ((value % size) + size) % size;

export function overlap(a, b) {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return right > x && bottom > y ? rect(x, y, right - x, bottom - y) : null;
}

function hull(a, b = a) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return rect(x, y, Math.max(a.x + a.width, b.x + b.width) - x, Math.max(a.y + a.height, b.y + b.height) - y);
}

// Copies what two rectangles of cells have in common.
function copy(source, from, target, to) {
  const part = overlap(from, to);
  if (!part) return;
  for (let y = part.y; y < part.y + part.height; y++) {
    const read = (y - from.y) * from.width + part.x - from.x;
    const write = (y - to.y) * to.width + part.x - to.x;
    for (let x = 0; x < part.width; x++) target[write + x] = source[read + x];
  }
}

// The box round the cells in which two tiles differ, or null. It compares four cells at a time.
function difference(area, cells, other = NOTHING) {
  const [words, otherWords] = [new Int32Array(cells.buffer), new Int32Array(other.buffer)];
  let [left, right, first, last] = [SIDE, 0, -1, 0];
  for (let word = 0; word < words.length; word++) {
    if (words[word] === otherWords[word]) continue;
    for (let at = 4 * word; at < 4 * word + 4; at++) {
      if (cells[at] === other[at]) continue;
      if (first < 0) first = at;
      last = at;
      left = Math.min(left, at % SIDE);
      right = Math.max(right, at % SIDE);
    }
  }
  const [top, bottom] = [Math.floor(first / SIDE), Math.floor(last / SIDE)];
  return first < 0 ? null : rect(area.x + left, area.y + top, right - left + 1, bottom - top + 1);
}

export const boundsOf = (world) =>
  [...world.tiles.values()].reduce((box, tile) => hull(difference(tile.area, tile.cells), box), undefined);

export function populationOf(world) {
  let population = 0;
  for (const tile of world.tiles.values()) {
    tile.count ??= tile.cells.reduce((count, state) => count + (state > 0), 0);
    population += tile.count;
  }
  return population;
}

// Each cell that differs from the background, as [x, y, state], tile by tile.
export function* cellsOf(world) {
  for (const { area, cells } of world.tiles.values()) {
    for (let at = 0; at < cells.length; at++) {
      if (cells[at]) yield [area.x + (at % SIDE), area.y + Math.floor(at / SIDE), cells[at]];
    }
  }
}

// Lets go of the oldest generations, once the rest take all the memory that is allowed for them.
export function forgetOldest(world) {
  let bytes = 0;
  for (let each = world; each; each = each.before) {
    bytes += each.bytes;
    if (bytes > HISTORY_BYTES && each !== world) each.before = null;
  }
}

export class Stepper {
  constructor({ rule, board, mostTiles, farthest }) {
    Object.assign(this, { rule, board, mostTiles, farthest, memory: null });
    const treeOf = ({ roots, branches }) => ({ roots, branches: Int32Array.from(branches) });
    [this.tree, this.caseTree] = [treeOf(rule), rule.cases && treeOf(rule.cases)];
    this.tall = rule.dimensions === 1 ? 1 : SIDE;
    this.reach = [rule.radius, rule.dimensions === 1 ? 0 : rule.radius];
    // Where cells can be. A board's side of 0 has no end.
    const [x, width] = board?.width ? [board.x, board.width] : [-farthest, 2 * farthest];
    const [y, height] = board?.height ? [board.y, board.height] : [-farthest, 2 * farthest];
    this.room = rule.dimensions === 1 ? rect(x, 0, width, 1) : rect(x, y, width, height);
    this.isJoined = Boolean(board) && board.surface !== "P";
  }

  empty(generation, background = 0) {
    return { generation, background, tiles: new Map(), stamps: new Map(), before: null, bytes: 0 };
  }

  // The key and the area of each tile that the box touches.
  *tilesIn(box) {
    for (let row = Math.floor(box.y / this.tall); row * this.tall < box.y + box.height; row++) {
      for (let column = Math.floor(box.x / SIDE); column * SIDE < box.x + box.width; column++) {
        yield [`${column},${row}`, rect(column * SIDE, row * this.tall, SIDE, this.tall)];
      }
    }
  }

  // Fills an array with the part of a map of tiles that lies in the box.
  read(tiles, box, target) {
    for (const [key, area] of this.tilesIn(box)) {
      if (tiles.has(key)) copy(tiles.get(key).cells, area, target, box);
    }
    return target;
  }

  statesIn(world, box) {
    const states = this.read(world.tiles, box, new Uint8Array(box.width * box.height));
    return world.background ? states.map((state) => state ^ world.background) : states;
  }

  stateAt(world, x, y) {
    const tile = world.tiles.get(`${Math.floor(x / SIDE)},${Math.floor(y / this.tall)}`);
    return (tile?.cells[(y - tile.area.y) * SIDE + x - tile.area.x] ?? 0) ^ world.background;
  }

  // The cell of the board that stands in for one beyond its edge, as in life/topology.py.
  joined(x, y) {
    const { room, board } = this;
    const [u, v] = [x - room.x, y - room.y];
    const [across, down] = [Math.floor(u / room.width), Math.floor(v / room.height)];
    if (board.surface === "S") {
      const near = [clamp(u, 0, room.width - 1), clamp(v, 0, room.height - 1)];
      const [column, row] = across && down ? near : near.reverse();
      return [room.x + column, room.y + row];
    }
    const crossed = (axis, along, crossings, size) => {
      const [isTwisted, shift] = [board.twist[axis], board.shift[axis]];
      if (isTwisted) return modulo(crossings % 2 ? size - 1 - along - shift : along, size);
      return modulo(along + shift * crossings, size);
    };
    return [room.x + crossed(0, u, down, room.width), room.y + crossed(1, v, across, room.height)];
  }

  isAtJoin(box) {
    const { x, y, width, height } = grown(box, ...this.reach);
    return (
      this.isJoined && !(contains(this.room, x, y) && contains(this.room, x + width - 1, y + height - 1))
    );
  }

  // A box on the board with a border round it, as its cells see it; and how far each neighbour is in that.
  surroundings(world, box) {
    const wide = grown(box, ...this.reach);
    const states = this.statesIn(world, wide);
    for (let at = this.isAtJoin(box) ? 0 : states.length; at < states.length; at++) {
      const [x, y] = [wide.x + (at % wide.width), wide.y + Math.floor(at / wide.width)];
      if (!contains(this.room, x, y)) states[at] = this.stateAt(world, ...this.joined(x, y));
    }
    const strides = this.rule.offsets.map((offset) => offset[1] * wide.width + offset[0]);
    return { states, strides, start: (row) => (row + this.reach[1]) * wide.width + this.reach[0] };
  }

  // The states that a box on the board will have in the next generation; or by `caseTree`, the cases that apply.
  nextIn(world, box, tree = this.tree) {
    const { states, strides, start } = this.surroundings(world, box);
    const { branches } = tree;
    const roots = tree.roots[world.generation % tree.roots.length];
    const next = new Uint8Array(box.width * box.height);
    for (let row = 0; row < box.height; row++) {
      const first = start(row);
      for (let column = 0; column < box.width; column++) {
        const at = first + column;
        let node = roots[states[at]];
        for (let depth = 0; node >= 0; depth++) node = branches[node + states[at + strides[depth]]];
        next[row * box.width + column] = ~node;
      }
    }
    return next;
  }

  // It yields after each tile, so that the page can breathe, and then returns the next world.
  *step(world) {
    const { before } = world;
    const older = before?.isStepped && before.before?.background === world.background ? before.before : null;
    const background = this.nextBackground(world);
    const tiles = new Map(older ? before.tiles : []);
    const next = { ...world, generation: world.generation + 1, background, tiles, before: world };
    Object.assign(next, { isStepped: true, bytes: 0 });
    for (const [key, { area, box }] of this.unsettled(world, older)) {
      const cells = tiles.get(key)?.cells.slice() ?? new Uint8Array(SIDE * this.tall);
      const states = this.nextIn(world, box);
      copy(background ? states.map((state) => state ^ background) : states, box, cells, area);
      const old = before?.tiles.get(key);
      if (old && !difference(area, cells, old.cells)) tiles.set(key, old);
      else this.put(next, key, area, cells);
      yield;
    }
    this.checkSize(tiles);
    if (this.memory) yield* this.stamp(next, world);
    next.bytes += 200 + 40 * (tiles.size + next.stamps.size);
    return next;
  }

  nextBackground(world) {
    if (!this.rule.fillsEmptySpace || this.board?.width) return 0;
    return this.nextIn(this.empty(world.generation, world.background), rect(0, 0, 1, 1))[0];
  }

  // For each tile, the box that must be worked out: what is near a difference from the older world.
  unsettled(world, older) {
    const { board, room, reach } = this;
    const found = new Map();
    const add = (near) => {
      const box = overlap(near, room);
      for (const [key, area] of box ? this.tilesIn(box) : []) {
        found.set(key, { area, box: hull(overlap(box, area), found.get(key)?.box) });
      }
    };
    const compare = (tile, other) => {
      const box = tile !== other && difference(tile.area, tile.cells, other?.cells);
      if (box) add(grown(box, ...reach));
    };
    if (this.rule.fillsEmptySpace && board?.width) add(room);
    for (const [key, tile] of world.tiles) compare(tile, older?.tiles.get(key));
    for (const [key, tile] of older?.tiles ?? []) if (!world.tiles.has(key)) compare(tile);
    // A change at a joined edge may show at any other; on a tube or a band, only straight across.
    for (const { box } of [...found.values()].filter((each) => this.isAtJoin(each.box))) {
      const { x, width } = board.width ? room : box;
      const { y, height } = board.height ? room : box;
      for (const left of board.width ? [x, x + width - reach[0]] : []) add(rect(left, y, reach[0], height));
      for (const top of board.height ? [y, y + height - reach[1]] : []) add(rect(x, top, width, reach[1]));
      if (board.width && board.height) break;
    }
    return found;
  }

  put(world, key, area, cells) {
    if (new Int32Array(cells.buffer).some(Boolean)) world.tiles.set(key, { area, cells });
    else world.tiles.delete(key);
    world.bytes += cells.length + 400;
  }

  checkSize(tiles) {
    if (tiles.size > this.mostTiles) throw new Refusal("The pattern is too large for this page.");
  }

  *stamp(next, world) {
    const { generation } = next;
    const isKept = ([, { latest }]) => this.memory.isLasting || generation - latest <= this.memory.length;
    next.stamps = new Map([...world.stamps].filter(isKept).slice(-this.mostTiles));
    for (const key of new Set([...world.tiles.keys(), ...next.tiles.keys()])) {
      const [old, now] = [world, next].map((each) => each.tiles.get(key)?.cells ?? NOTHING);
      if (old === now && next.background === world.background) continue;
      const cells = next.stamps.get(key)?.cells.slice() ?? new Float64Array(SIDE * this.tall).fill(NEVER);
      for (let at = 0; at < cells.length; at++) {
        // A cell that the reader erases leaves no trail.
        if (old[at] !== now[at]) cells[at] = next.isStepped || now[at] ? generation : NEVER;
      }
      next.stamps.set(key, { cells, latest: generation });
      next.bytes += cells.byteLength;
      yield;
    }
    return next;
  }

  // The same generation, with those cells set. Each is [x, y, state].
  withCells(world, cells) {
    const changed = new Map();
    for (const [x, y, state] of cells) {
      if (!contains(this.room, x, y)) throw new Refusal("The pattern does not fit on this board.");
      const [column, row] = [Math.floor(x / SIDE), Math.floor(y / this.tall)];
      const key = `${column},${row}`;
      if (!changed.has(key)) {
        const area = rect(column * SIDE, row * this.tall, SIDE, this.tall);
        changed.set(key, {
          area,
          own: world.tiles.get(key)?.cells.slice() ?? new Uint8Array(SIDE * this.tall),
        });
        this.checkSize(changed);
      }
      const { area, own } = changed.get(key);
      own[(y - area.y) * SIDE + x - area.x] = state ^ world.background;
    }
    const next = { ...world, tiles: new Map(world.tiles), isStepped: false };
    for (const [key, { area, own }] of changed) this.put(next, key, area, own);
    this.checkSize(next.tiles);
    if (this.memory) Array.from(this.stamp(next, world));
    return next;
  }
}
