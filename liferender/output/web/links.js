// A playground's board in the fragment of an address. Links come from strangers, so history.js checks them.
//
// A link holds a board (`rle`, `x`, `y`, `background`) and the `generation` to show. If it can, it holds the run
// that led there: then the board is that of generation `from`, and `strokes` has what was drawn later.
import { runsOf } from "./rle.js";
import { boundsOf, Refusal } from "./stepper.js";
import { copyNumbers, piecesOnPage } from "./store.js";

const LONGEST_LINK = 60000; // characters; longer ones are cut short by some browsers and most mail
const LONGEST_RUN = 50000; // tiles times generations that opening a link may have to work out: a few seconds
const ROWS = 400; // of a 1-D run that is too long to go whole

const numbersOf = (host) => copyNumbers(host, ".liferender-playground").map((number) => String(number + 1));

export function writeLink(world, history, host) {
  const { setup } = history;
  const { cells, rank } = piecesOnPage().find((piece) => piece.host === host);
  const starts = [world];
  if (setup.rule.dimensions === 1) {
    while (starts[0].before && world.generation - starts[0].generation < ROWS) starts[0] = starts[0].before;
    starts.push(world);
  }
  if ((world.generation - history.root.generation) * (world.tiles.size || 1) <= LONGEST_RUN)
    starts.unshift(history.firstWorld());
  for (const start of starts) {
    const { x = 0, y = 0 } = boundsOf(start) ?? {};
    const strokes = history.generations
      .filter((generation) => start.generation < generation && generation <= world.generation)
      .map((generation) => [generation, ...history.strokesAt(generation).flat()].join("."));
    // The address ends with a number, since programs that look for links in text leave off a last "!".
    const fields = {
      rle: runsOf(start, setup).join(""),
      for: `${cells}.${rank}`,
      playground: numbersOf(host)[0],
      ...(strokes.length && { strokes: strokes.join("_") }),
      ...(start.hasArrivals && Object.keys(setup.arrivals).length && { arrivals: 1 }),
      ...(start.background && { background: start.background }),
      ...(start.generation < world.generation && { from: start.generation }),
      generation: world.generation,
      x,
      y,
    };
    const fragment = `#${new URLSearchParams(fields)}`;
    if (fragment.length <= LONGEST_LINK) return fragment;
  }
  throw new Refusal("The pattern is too large for a link. Copy it as RLE.");
}

// The edits in a fragment, as history.js saves them, or null if it is not meant for this playground.
export function readLink(fragment, host) {
  const fields = new URLSearchParams(fragment.slice(1));
  // It goes by position only if the page no longer has the playground that it was made in.
  const named = piecesOnPage().find(({ cells, rank }) => `${cells}.${rank}` === fields.get("for"));
  const isOurs = named ? named.host === host : numbersOf(host).includes(fields.get("playground") ?? "1");
  if (!fields.has("rle") || !isOurs) return null;
  const whole = (text) => (/^-?\d{1,15}$/.test(text) ? Number(text) : NaN);
  const [seen, x, y, background] = ["generation", "x", "y", "background"].map((name) =>
    whole(fields.get(name) ?? 0),
  );
  const from = whole(fields.get("from") ?? seen);
  if (Number.isNaN(x + y) || !(from <= seen && seen - from <= LONGEST_RUN))
    throw new Refusal("Its numbers are damaged.");
  const rle = `#CXRLE Pos=${x},${y}\n${fields.get("rle")}`;
  const edits = [{ generation: from, seen: from, rle, background, hasArrivals: fields.has("arrivals") }];
  for (const stroke of fields.get("strokes")?.split("_") ?? []) {
    const [generation, ...numbers] = stroke.split(".").map(whole);
    const cells = Array.from({ length: Math.ceil(numbers.length / 3) }, (_, n) =>
      numbers.slice(3 * n, 3 * n + 3),
    );
    edits.push({ parent: edits.length - 1, generation, seen: generation, cells });
  }
  edits.at(-1).seen = seen;
  return edits;
}
