// Patterns as text, to paste and to copy. What is pasted comes from strangers, so all is checked first.
import { boundsOf, cellsOf, populationOf, Refusal } from "./stepper.js";

const LINE_LENGTH = 70;
const MANY_STATES = "pqrstuvwxy";
const HEADER = /^x\s*=/i;
// For each number of neighbours up to 4, the letters that tell their arrangements apart. 5 has those of 3.
const ARRANGEMENTS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];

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

// Gives the size, the position if the text has one, and cells(left, top). `asOurs` translates its states.
export function readRle(text, { rule, mostCells, farthest }, asOurs = (state) => state) {
  const tooLarge = new Refusal(
    `The pattern is too large: this page takes ${mostCells.toLocaleString("en")} live cells.`,
  );
  if (text.length > 8 * mostCells) throw tooLarge;
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const header = lines.findIndex((line) => HEADER.test(line));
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
    const state = asOurs(stateOf(tag));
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
  return { width, height, position, cells };
}

// RLE, or rows of "." and "O" as in a .cells file. It also gives what `differs` from the page, as a sentence.
export function readPasted(text, setup) {
  const { rule, board } = setup;
  const [, name, suffix] = text.match(/^\s*x\s*=.*?rule\s*=\s*([^\s:]{1,200})(:\S{1,40})?/im) ?? [];
  const isOurRule = !name || rule.names.some((each) => plainRule(each) === plainRule(name));
  const isOurBoard = plainBoard(suffix) === plainBoard(board?.suffix);
  const ourBoard = board ? `the board ${board.suffix}` : "the infinite plane";
  const differences = [
    !isOurRule && `The pattern names the rule ${name}, but this page runs ${rule.name}.`,
    suffix && !isOurBoard && `The pattern names the board ${suffix}, but this page has ${ourBoard}.`,
  ];
  const differs = differences.filter(Boolean).join(" ");
  // These rules only annotate two states: the odd ones are alive.
  const isAnnotated = rule.states === 2 && /(history|super)$/i.test(name);
  try {
    const pattern = readRle(asRle(text), setup, isAnnotated ? (state) => state % 2 : undefined);
    if (!pattern.width) throw new Refusal("There are no live cells in that text.");
    const shift = board && isOurBoard ? board.offset : [0, 0];
    return { ...pattern, position: pattern.position?.map((side, axis) => side + shift[axis]), differs };
  } catch (error) {
    throw error instanceof Refusal && differs ? new Refusal(`${differs} ${error.message}`) : error;
  }
}

function asRle(text) {
  const lines = text.trim().split(/\r\n?|\n/);
  if (/^#(P\s+-?\d|Life 1)/m.test(text) && !lines.some((line) => HEADER.test(line)))
    throw new Refusal("That is a Life 1.05 or 1.06 file. This page reads RLE and .cells.");
  const rows = lines.map((line) => line.trim()).filter((line) => !/^[!#]/.test(line));
  const odd = rows.find((row) => /[^.O*]/.test(row));
  if (odd === undefined && rows.some(Boolean))
    return `${rows.join("$").replace(/[O*]+/g, (run) => `${run.length}o`)}!`;
  if (odd && lines[0].startsWith("!"))
    throw new Refusal(`The rows of a .cells text have only “.” and “O”, unlike “${odd.slice(0, 12)}”.`);
  return text;
}

// One spelling for b3s23, S23/B3 and 23/3, with any order of counts and letters.
function plainRule(name) {
  const text = name.startsWith("MAP")
    ? name.replace(/=+$/, "")
    : name
        .toLowerCase()
        .replaceAll("_", "/")
        .replace(/^(life|conway)(?=history|super|investigator|$)/, "23/3");
  const counts = "(?:\\d[-aceijknqrtwyz]*)*";
  const forms = [
    `(?:g(?<first>\\d+)/?)?b(?<birth>${counts})/?s?(?<survival>${counts})`,
    `s(?<survival>${counts})/?b(?<birth>${counts})`,
    `(?<survival>${counts})/b?(?<birth>${counts})`,
  ];
  const ending = "(?<early>[hv])?(?:/[cg]?(?<states>\\d+))?(?<rest>[hv]|history|super|investigator)?";
  const found = forms.map((form) => text.match(`^${form}${ending}$`)).find(Boolean)?.groups;
  if (!found) return text.replace(/[-'/]/g, "").replace(/^rule(?=\d)/, "w");
  const conditions = (part) =>
    [...part.matchAll(/(\d)(-?)([a-z]*)/g)]
      .map(([, count, minus, letters]) => {
        const all = [...(ARRANGEMENTS[Math.min(count, 8 - count)] ?? "")];
        const kept = all.filter((letter) => letters.includes(letter) !== Boolean(minus));
        return count + (kept.length < all.length ? kept.join("") : "");
      })
      .sort()
      .join("");
  const { birth, survival, first, states = first ?? 2, early = "", rest = "" } = found;
  return [conditions(birth), conditions(survival), states, early + rest].join("/");
}

// One spelling for :t32 and :T32,32. Sides of 0 have no end, so two of them make the plane.
const plainBoard = (suffix = "") =>
  suffix
    .toUpperCase()
    .replace(/^:([PTKC])(\d+)$/, ":$1$2,$2")
    .replace(/^:.0,0$/, "");

export function runsOf(world, { rule, mostCells }) {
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
  // Golly puts a finite board in the middle of the plane.
  const { suffix = "", offset = [0, 0] } = setup.board ?? {};
  const header = `x = ${width}, y = ${height}, rule = ${setup.rule.name}${suffix}`;
  const lines = [`#CXRLE Pos=${x - offset[0]},${y - offset[1]}`, header, ""];
  for (const run of runsOf(world, setup)) {
    if (lines.at(-1).length + run.length > LINE_LENGTH) lines.push("");
    lines[lines.length - 1] += run;
  }
  return `${[...lines, setup.rule.definition].join("\n").trimEnd()}\n`;
}
