// Patterns as run-length encoded text, and in links. Both come from strangers, so all is checked first.
import { boundsOf, cellsOf, populationOf, Refusal } from "./stepper.js";

const LONGEST_LINK = 60000; // characters; longer ones are cut short by some browsers and most mail
const LINE_LENGTH = 70;
const MANY_STATES = "pqrstuvwxy";

function stateOf(tag) {
  if (tag === "b" || tag === ".") return 0;
  return tag === "o"
    ? 1
    : tag.charCodeAt(tag.length - 1) - 64 + (tag[1] ? 24 * (MANY_STATES.indexOf(tag[0]) + 1) : 0);
}

function tagOf(state, states) {
  if (states === 2) return "bo"[state];
  const letter = String.fromCharCode(65 + ((state - 1) % 24));
  return state ? (MANY_STATES[Math.floor((state - 1) / 24) - 1] ?? "") + letter : ".";
}

// Gives the size, the position and the rule if the text has them, and cells(left, top).
export function readRle(text, { rule, mostCells, farthest }) {
  const tooLarge = new Refusal(
    `The pattern is too large: this page takes ${mostCells.toLocaleString("en")} live cells.`,
  );
  if (text.length > 8 * mostCells) throw tooLarge;
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const header = lines.findIndex((line) => /^x\s*=/i.test(line));
  const [body] = lines
    .slice(header + 1)
    .filter((line) => !line.startsWith("#"))
    .join("")
    .replace(/\s/g, "")
    .match(/^[^!]*!?/);
  if (!body) throw new Refusal("There is no pattern in that text.");
  const runs = [];
  let [x, y, width, height, count, end] = [0, 0, 0, 0, 0, 0];
  for (const [whole, digits, tag] of body.matchAll(/(\d{0,15})([bo.$!]|[p-y]?[A-X])/gy)) {
    const length = Number(digits || 1);
    end += whole.length;
    if (tag === "!") break;
    if (tag === "$") {
      [x, y] = [0, y + length];
      continue;
    }
    const state = stateOf(tag);
    if (state >= rule.states) {
      throw new Refusal(`“${tag}” is state ${state} in RLE, but the states here end at ${rule.states - 1}.`);
    }
    if (state) {
      runs.push(x, y, length, state);
      [width, height, count] = [Math.max(width, x + length), y + 1, count + length];
    }
    x += length;
    if (count > mostCells) throw tooLarge;
  }
  if (end < body.length)
    throw new Refusal(`That is not RLE: it goes wrong at “${body.slice(end, end + 12)}”.`);
  if (!body.endsWith("!")) throw new Refusal("The pattern is cut short: RLE ends with “!”.");
  if (Math.max(width, height) > farthest) throw new Refusal("The pattern is too large for this page.");
  function* cells(left, top) {
    for (let at = 0; at < runs.length; at += 4) {
      for (let dx = 0; dx < runs[at + 2]; dx++)
        yield [left + runs[at] + dx, top + runs[at + 1], runs[at + 3]];
    }
  }
  const position = text
    .match(/^#CXRLE Pos=(-?\d+),(-?\d+)/m)
    ?.slice(1)
    .map(Number);
  return { width, height, position, cells, rule: lines[header]?.match(/rule\s*=\s*([^\s:]{1,100})/i)?.[1] };
}

// Whether two names are one rule, as far as spelling can tell: b3s23, 23/3 and Life are all B3/S23.
export function isSameRule(...names) {
  const [one, other] = names.map((name) =>
    name
      .toLowerCase()
      .replace(/:.*/, "")
      .replace(/^(life|conway)$/, "23/3")
      .replace(/^b(.*?)\/?s([^/]*)/, "$2/$1"),
  );
  return one === other;
}

function runsOf(world, { rule, mostCells }) {
  if (populationOf(world) > mostCells) throw new Refusal("The pattern is too large to copy.");
  const box = boundsOf(world);
  const runs = [];
  function add(count, tag) {
    if (runs.at(-1)?.[1] === tag) runs.at(-1)[0] += count;
    else if (count) runs.push([count, tag]);
  }
  let [column, row] = [box?.x, box?.y];
  for (const [x, y, state] of [...cellsOf(world)].sort((a, b) => a[1] - b[1] || a[0] - b[0])) {
    add(y - row, "$");
    add(x - (y === row ? column : box.x), tagOf(0, rule.states));
    add(1, tagOf(state, rule.states));
    [column, row] = [x + 1, y];
  }
  return [...runs.map(([count, tag]) => (count > 1 ? count + tag : tag)), "!"];
}

export function writeRle(world, setup) {
  if (world.background)
    throw new Refusal("This generation has infinitely many live cells, which RLE cannot hold.");
  const { x = 0, y = 0, width = 0, height = 0 } = boundsOf(world) ?? {};
  const lines = [`#CXRLE Pos=${x},${y}`, `x = ${width}, y = ${height}, rule = ${setup.rule.name}`, ""];
  for (const run of runsOf(world, setup)) {
    if (lines.at(-1).length + run.length > LINE_LENGTH) lines.push("");
    lines[lines.length - 1] += run;
  }
  return `${lines.join("\n")}\n`;
}

// The fragment of an address. `number` says which of the page's playgrounds it is for.
export function writeLink(world, number, setup) {
  const { x = 0, y = 0 } = boundsOf(world) ?? {};
  const { generation, background } = world;
  const fields = { playground: number, generation, x, y, ...(background && { background }) };
  // The address ends with a number, since programs that look for links in text leave off a last "!".
  const fragment = `#${new URLSearchParams({ rle: runsOf(world, setup).join(""), ...fields })}`;
  if (fragment.length > LONGEST_LINK)
    throw new Refusal("The pattern is too large for a link. Copy it as RLE.");
  return fragment;
}

// The world in a fragment, or null if that is not meant for this playground.
export function readLink(fragment, number, setup, stepper) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("rle") || (fields.get("playground") ?? "1") !== String(number)) return null;
  const [generation, x, y, background] = ["generation", "x", "y", "background"].map((name) =>
    /^-?\d{1,15}$/.test(fields.get(name) ?? "0") ? Number(fields.get(name)) : NaN,
  );
  const backgrounds = setup.rule.fillsEmptySpace && !setup.board?.width ? setup.rule.states : 1;
  if (!(generation >= 0 && background >= 0 && background < backgrounds) || Number.isNaN(x + y)) {
    throw new Refusal("Its numbers are damaged.");
  }
  const pattern = readRle(fields.get("rle"), setup);
  return { ...stepper.withCells(stepper.empty(generation), pattern.cells(x, y)), background };
}
