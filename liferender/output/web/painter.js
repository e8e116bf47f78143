// Draws a playground's world on a canvas, in the scene's style, through a camera.
// Under a 1-D rule, each generation is a row, and a cell's y is its generation.
import { clamp } from "./controls.js";
import { contains, grown, NEVER, overlap, rect } from "./stepper.js";

const SMALLEST_STYLED = 3; // pixels a cell: smaller ones show their state and nothing else
const SMALLEST_SHAPE = 5;
const SMALLEST_LABEL = 12;
const LARGEST_CELL = 96;

// Whether a mark's selector picks a cell.
function picker({ points, inside, outside, isLive }, rule) {
  const listed = new Set(points?.map(String));
  if (points) return (x, y) => listed.has(`${x},${y}`);
  if (isLive) return (_x, _y, state) => rule.counted[state];
  return (x, y) => (inside ? contains(inside, x, y) : !(outside && contains(outside, x, y)));
}

export const showsAt = ({ generations }, now) =>
  !generations || (generations[0] <= now && now <= generations[1]);

export class Painter {
  constructor(canvas, stepper, rule) {
    Object.assign(this, { canvas, stepper, rule, pen: canvas.getContext("2d") });
    Object.assign(this, { x: 0, y: 0, size: 1, width: 1, height: 1 }); // (x, y) is the middle of the view.
    this.isFlat = rule.dimensions === 1;
  }

  wear(look) {
    this.look = look;
    this.shape = new Path2D(look.shape);
    this.marks = look.cellMarks.map((mark) => ({ ...mark, picks: picker(mark, this.rule) }));
  }

  // From pixels of the canvas to the plane, and back.
  pointAt(left, top) {
    return [this.x + (left - this.width / 2) / this.size, this.y + (top - this.height / 2) / this.size];
  }

  pixelAt(x, y) {
    return [(x - this.x) * this.size + this.width / 2, (y - this.y) * this.size + this.height / 2];
  }

  pan(dx, dy) {
    const { farthest } = this.stepper;
    this.x = clamp(this.x - dx / this.size, -farthest, farthest);
    this.y = clamp(this.y - dy / this.size, -farthest, this.isFlat ? Infinity : farthest);
  }

  // The point under that pixel stays there.
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const old = this.size;
    this.size = clamp(old * factor, this.isFlat ? 1 : 100 / this.stepper.farthest, LARGEST_CELL);
    this.pan(
      (left - this.width / 2) * (1 - this.size / old),
      (top - this.height / 2) * (1 - this.size / old),
    );
  }

  fit(box, largest = LARGEST_CELL) {
    const size = Math.min((this.width - 2) / box.width, (this.height - 2) / box.height, largest);
    this.zoom((size > SMALLEST_SHAPE ? Math.floor(size) : size) / this.size);
    this.x = box.x + box.width / 2;
    this.y = box.y + (this.isFlat ? this.height / 2 / this.size - 0.5 : box.height / 2);
  }

  // Moves as little as brings a cell into view.
  reveal(x, y) {
    const [across, down] = [this.width, this.height].map((side) => Math.max(side / 2 / this.size - 1.5, 0));
    if (x !== null) this.x = clamp(this.x, x + 0.5 - across, x + 0.5 + across);
    this.y = clamp(this.y, y + 0.5 - down, y + 0.5 + down);
  }

  get view() {
    const [x, y] = this.pointAt(0, 0).map(Math.floor);
    return rect(x, y, Math.ceil(this.width / this.size) + 1, Math.ceil(this.height / this.size) + 1);
  }

  // Edges lie on whole pixels of the screen, so that no seams show.
  left(x) {
    return Math.round(((x - this.x) * this.size + this.width / 2) * this.density);
  }

  top(y) {
    return Math.round(((y - this.y) * this.size + this.height / 2) * this.density);
  }

  fillBox({ x, y, width, height }, color) {
    const [left, top] = [this.left(x), this.top(y)];
    this.pen.fillStyle = color;
    this.pen.fillRect(
      left,
      top,
      Math.max(this.left(x + width) - left, 1),
      Math.max(this.top(y + height) - top, 1),
    );
  }

  paint(world, cursor) {
    const { canvas, pen, look, view, stepper } = this;
    this.density = devicePixelRatio;
    [canvas.width, canvas.height] = [this.width, this.height].map((side) => Math.round(side * this.density));
    this.line =
      this.size < look.smallestRuled
        ? 0
        : Math.max(1, Math.round(Math.min(look.line, this.size / 8) * this.density));
    const shown = overlap(
      view,
      this.isFlat ? { ...stepper.room, y: view.y, height: view.height } : stepper.room,
    );
    this.fillBox(view, look.beyond);
    if (!shown) return;
    this.fillBox(shown, look.states[0]);
    const sheets = this.isFlat ? this.rows(world, shown) : [[world, shown, 0]];
    if (this.size < SMALLEST_STYLED) this.paintPixels(sheets, shown);
    else for (const sheet of sheets) this.paintCells(...sheet);
    if (this.line) this.paintGrid(shown);
    pen.lineJoin = pen.lineCap = "round";
    for (const mark of look.lines) if (showsAt(mark, world.generation)) this.paintLine(mark);
    if (this.isFlat) this.frame({ ...shown, y: world.generation, height: 1 }, look.major, 1.5);
    if (look.hasRulers) this.paintRulers(shown);
    if (!cursor) return;
    this.frame(rect(...cursor, 1, 1), look.states[0], 6);
    this.frame(rect(...cursor, 1, 1), look.accent, 3);
  }

  // Each is a world, the box of it to draw, and how far down to move that.
  rows(world, shown) {
    const rows = [];
    for (let each = world; each?.generation >= shown.y; each = each.before) {
      if (each.generation < shown.y + shown.height)
        rows.push([each, { ...shown, y: 0, height: 1 }, each.generation]);
    }
    return rows;
  }

  // One pixel of an image for each cell, or for each block of cells that is as large as a pixel.
  paintPixels(sheets, shown) {
    const shrink = 2 ** Math.max(0, Math.ceil(-Math.log2(this.size)));
    const [x, y] = [shown.x, shown.y].map((side) => Math.floor(side / shrink) * shrink);
    const [width, height] = [shown.x + shown.width - x, shown.y + shown.height - y].map((side) =>
      Math.ceil(side / shrink),
    );
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const colors = new Uint32Array(Uint8Array.from(this.look.rgba.flat()).buffer);
    for (const [{ tiles, background }, box, down] of sheets) {
      if (background) pixels.fill(colors[background], (down - y) * width, (down - y + 1) * width);
      for (const { area, cells } of tiles.values()) {
        const part = overlap(area, box);
        for (let row = part?.y; row < part?.y + part?.height; row++) {
          const [read, write] = [
            (row - area.y) * area.width - area.x,
            Math.floor((row + down - y) / shrink) * width,
          ];
          for (let column = part.x; column < part.x + part.width; column++) {
            const state = cells[read + column];
            if (state) pixels[write + Math.floor((column - x) / shrink)] = colors[state ^ background];
          }
        }
      }
    }
    const sheet = Object.assign(document.createElement("canvas"), { width, height });
    sheet.getContext("2d").putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = false;
    const [left, top] = [this.left(x), this.top(y)];
    this.pen.drawImage(
      sheet,
      left,
      top,
      this.left(x + width * shrink) - left,
      this.top(y + height * shrink) - top,
    );
  }

  paintCells(world, box, down) {
    const { stepper, look, rule } = this;
    const { states, strides, start } = stepper.surroundings(world, box);
    const marks = this.marks.filter((mark) => showsAt(mark, world.generation));
    const needsNext = look.dies || look.born || marks.some((mark) => mark.labelsBy === "case");
    const upcoming = needsNext ? stepper.nextIn(world, box) : null;
    const cases = stepper.caseTree && stepper.nextIn(world, box, stepper.caseTree);
    const stamps =
      stepper.memory && stepper.read(world.stamps, box, new Float64Array(box.width * box.height).fill(NEVER));
    const outlined = [];
    for (let row = 0; row < box.height; row++) {
      for (
        let column = 0, at = start(row), index = row * box.width;
        column < box.width;
        column++, at++, index++
      ) {
        const [state, x, y] = [states[at], box.x + column, box.y + row + down];
        let color = state ? look.states[state] : null;
        const fading = state ? state === 1 && look.age : look.trail;
        if (fading?.length) {
          const lapse = stamps[index] === NEVER ? Infinity : world.generation - stamps[index];
          const scale =
            look.trailSpansRun && !state ? fading.length / (world.generation - world.since || 1) : 1;
          if (state || lapse < Infinity)
            color = fading[Math.min(Math.floor(lapse * scale), fading.length - 1)];
        }
        if (upcoming && rule.counted[state] !== rule.counted[upcoming[index]]) {
          color = (rule.counted[state] ? look.dies : look.born) ?? color;
        }
        if (!marks.length) {
          if (color) this.paintCell(x, y, { color });
          continue;
        }
        const around = Array.from(strides, (stride) => states[at + stride]);
        const cell = { x, y, state, color, around, next: upcoming?.[index], writtenCase: cases?.[index] };
        for (const mark of marks) {
          if (!mark.isOutline) this.decorate(cell, mark);
          else if (mark.picks(x, y, state)) outlined.push([mark, x, y]);
        }
        this.paintCell(x, y, cell);
      }
    }
    for (const [mark, x, y] of outlined) this.paintOutline(mark, x, y, world, down);
  }

  decorate(cell, mark) {
    const { x, y, state, around, next } = cell;
    const { counted, offsets, leastToSurvive } = this.rule;
    const isLiveAndPicked = (own, dx, dy) => (own || mark.isDrawn) && mark.picks(x + dx, y + dy, own);
    const isPicked = mark.isHalo
      ? !state && offsets.some((offset, index) => isLiveAndPicked(around[index], ...offset))
      : mark.picks(x, y, state);
    if (!isPicked) return;
    cell.fill = mark.fill ?? cell.fill;
    if (state && mark.wash) cell.wash = mark.wash;
    if (mark.labels) {
      const neighbors = around.reduce((sum, each) => sum + counted[each], 0);
      const fate = state ? (next ? 0 : neighbors < leastToSurvive ? 1 : 2) : 3 + next;
      cell.label =
        mark.labels[{ neighbors, state, case: fate, written_case: cell.writtenCase }[mark.labelsBy] ?? 0];
      cell.ink = mark.color;
    } else if (state || (mark.isDrawn && !mark.isHalo)) {
      cell.color = mark.color ?? (state ? cell.color : this.look.states[1]);
    }
  }

  paintCell(x, y, { color, fill, wash, label, ink }) {
    const { pen, look, line } = this;
    const [left, top, side] = [this.left(x) + line, this.top(y) + line, this.size * this.density - line];
    if (fill) this.fillBox(rect(x, y, 1, 1), fill);
    if (color && (!look.shape || this.size < SMALLEST_SHAPE)) this.fillBox(rect(x, y, 1, 1), color);
    else if (color) {
      pen.fillStyle = color;
      pen.setTransform(side, 0, 0, side, left + side / 2, top + side / 2);
      pen.fill(this.shape);
      pen.resetTransform();
    }
    if (wash && !look.shape) this.fillBox(rect(x, y, 1, 1), wash);
    if (!label || this.size < SMALLEST_LABEL) return;
    Object.assign(pen, { font: `${0.6 * side}px system-ui, sans-serif`, textAlign: "center" });
    pen.fillStyle = ink ?? look.inks[color] ?? look.inks[look.states[0]];
    pen.fillText(label, left + side / 2, top + 0.71 * side, 0.86 * side);
  }

  paintGrid({ x, y, width, height }) {
    const { pen, look, line } = this;
    const [left, top, right, bottom] = [
      this.left(x),
      this.top(y),
      this.left(x + width),
      this.top(y + height),
    ];
    for (const [every, color] of [
      [1, look.grid],
      [look.majorEvery, look.major],
    ]) {
      pen.fillStyle = color;
      for (let column = x; column <= x + width; column++) {
        if (column % every === 0) pen.fillRect(this.left(column), top, line, bottom - top + line);
      }
      for (let row = y; row <= y + height; row++) {
        if (row % every === 0) pen.fillRect(left, this.top(row), right - left + line, line);
      }
    }
  }

  // Coordinates along the top and the left, at round numbers that are far enough apart to read.
  paintRulers({ x, y, width, height }) {
    const { pen, look, canvas } = this;
    const em = 11 * this.density;
    Object.assign(pen, { font: `${em}px system-ui, sans-serif`, textAlign: "center" });
    const widthOf = (...numbers) => Math.max(...numbers.map((each) => pen.measureText(each).width)) + em;
    const ticks = (first, count, room) => {
      const least = Math.max(1, room / this.density / this.size);
      const power = 10 ** Math.floor(Math.log10(least));
      const step = power * [1, 2, 5, 10].find((each) => each * power >= least);
      const start = Math.ceil(first / step) * step;
      return Array.from({ length: Math.ceil((first + count - start) / step) }, (_, n) => start + n * step);
    };
    const [wide, tall] = [widthOf(y, y + height), 1.6 * em];
    pen.fillStyle = look.states[0];
    pen.fillRect(0, 0, canvas.width, tall);
    pen.fillRect(0, 0, wide, canvas.height);
    pen.fillStyle = look.ink;
    for (const column of ticks(x, width, widthOf(x, x + width)))
      if (wide + em < this.left(column + 0.5) && this.left(column + 0.5) < canvas.width - em)
        pen.fillText(column, this.left(column + 0.5), 1.15 * em);
    for (const row of ticks(y, height, tall))
      if (tall < this.top(row + 0.5) && this.top(row + 0.5) < canvas.height - em / 2)
        pen.fillText(row, wide / 2, this.top(row + 0.5) + 0.35 * em);
  }

  stroke(points, color, width = 2, isDashed = false) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: color, lineWidth: width * this.density });
    pen.setLineDash(isDashed ? [3 * pen.lineWidth, 2 * pen.lineWidth] : []);
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(this.left(x) + this.line / 2, this.top(y) + this.line / 2);
    pen.stroke();
  }

  frame(box, color, lineWidth) {
    const { x, y, width, height } = overlap(box, grown(this.view, 2, 2)) ?? rect(NaN, NaN, 0, 0);
    const [right, bottom] = [x + width, y + height];
    this.stroke(
      [
        [x, y],
        [right, y],
        [right, bottom],
        [x, bottom],
        [x, y],
      ],
      color,
      lineWidth,
    );
  }

  paintOutline({ picks, color, width, isDashed }, x, y, world, down) {
    for (const [dx, dy] of [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ]) {
      if (picks(x + dx, y + dy, this.stepper.stateAt(world, x + dx, y + dy - down))) continue;
      const ends = [-1, 1].map((way) => [x + (1 + dx + way * dy) / 2, y + (1 + dy + way * dx) / 2]);
      this.stroke(ends, color ?? this.look.accent, width, isDashed);
    }
  }

  paintLine({ points, color: own, fill, isArrow, isDashed, width }) {
    const color = own ?? this.look.accent;
    this.stroke(points, color, width, isDashed);
    this.pen.fillStyle = fill ?? "transparent";
    this.pen.fill();
    if (!isArrow) return;
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const heading = Math.atan2(y - fromY, x - fromX);
    const length = Math.min((7 + 2 * width) / this.size, Math.hypot(x - fromX, y - fromY) / 2);
    const barb = (turn) => [x - length * Math.cos(heading + turn), y - length * Math.sin(heading + turn)];
    this.stroke([barb(-0.4), [x, y], barb(0.4), barb(-0.4)], color);
    this.pen.fillStyle = color;
    this.pen.fill();
  }
}
