// The preview draws nothing and knows no geometry: it asks liferender, and gives the pictures to the player.
const parts = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
const host = document.querySelector(".liferender-player");
const { player, shadowRoot } = host;
const [stage, play] = ["stage", "play"].map((id) => shadowRoot.getElementById(id));

const HINT = "Point at a cell. Click to copy it, drag for a rectangle, or Shift-click for a list.";
const ROOMY = 640; // pixels; a picture is enlarged by a whole factor, up to this width
const [AROUND, CONTROLS] = [32, 60]; // pixels that the picture leaves free
const SHORTEST_SLIDER = 100; // generations
const RETRY = 250; // milliseconds

let scene = null; // the scene's own pictures
let shown = null; // those, or one picture of another generation
let away = null; // the generation that the slider has gone to
let home = { picture: 0, isPlaying: !matchMedia("(prefers-reduced-motion: reduce)").matches };
let status = { number: -1 };
let events = [];

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const ask = async (name, values) => (await fetch(`${name}?${new URLSearchParams(values)}`)).json();
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const isPlaying = () => play.classList.contains("playing");

// One call at a time. Of those that come meanwhile, only the last is made.
function latestOnly(action) {
  let [isBusy, next] = [false, null];
  return async (...values) => {
    next = values;
    if (isBusy) return;
    isBusy = true;
    while (next) {
      const due = next;
      next = null;
      await action(...due).catch(() => {}); // `follow` tells when liferender has stopped.
    }
    isBusy = false;
  };
}

// Following the scene

async function follow() {
  for (;;) {
    status = await ask("status", { after: status.number });
    if (status.showing && status.showing !== scene?.name) {
      const pictures = await ask("pictures", { showing: status.showing });
      if (pictures.setup) takeScene(pictures);
    }
    showStatus();
  }
}

function showStatus() {
  const { name, outputs = [], chosen, progress, notes = [], error } = status;
  document.title = `${error ? "Error in " : ""}${name}`;
  parts.name.textContent = name;
  if (outputs.join() !== [...parts.outputs.options].map((each) => each.value).join()) {
    parts.outputs.replaceChildren(...outputs.map((each) => new Option(each, each)));
  }
  Object.assign(parts.outputs, { selectedIndex: chosen, hidden: outputs.length < 2 });
  parts.busy.hidden = !progress;
  parts.doing.textContent = progress?.label;
  if (progress?.share) parts.progress.value = progress.share;
  else parts.progress.removeAttribute("value");
  parts.notes.replaceChildren(...notes.map((textContent) => made("li", { textContent })));
  showError(error);
}

function showError(text) {
  Object.assign(parts.error, { textContent: text ?? "", hidden: !text });
}

function takeScene(pictures) {
  rememberPlace();
  if (pictures.isWhole && pictures.isMoving !== home.isMoving) home.picture = 0;
  [scene, events] = [pictures, []];
  if (away === null || homeGeneration() === null) goHome();
  else travel(away);
  if (scene.isWhole) findEvents();
}

function rememberPlace() {
  if (shown !== scene || !scene?.isWhole || scene.generations.length < 2) return;
  const { isMoving } = scene;
  home = { picture: player.current, isMoving, isPlaying: isMoving ? isPlaying() : home.isPlaying };
}

const homePicture = () => Math.min(home.picture, scene.generations.length - 1);
const homeGeneration = () => scene.generations[homePicture()];

function goHome() {
  away = null;
  load(scene);
  player.show(homePicture());
  if (scene.isMoving && home.isPlaying) play.click();
}

function load(pictures) {
  const template = made("template", { innerHTML: pictures.surface });
  player.pause();
  shown = pictures;
  resize();
  player.load({ setup: pictures.setup, surface: template.content.firstElementChild });
  parts.size.textContent = pictures.size;
  parts.home.disabled = away === null;
  host.style.visibility = "visible";
}

// To fit, a small picture is enlarged by a whole factor, which keeps its lines even.
function resize() {
  const { width, ratio } = shown.setup;
  const { clientWidth, clientHeight } = host.parentElement;
  const controls = scene.generations.length > 1 ? CONTROLS : 0;
  const room = Math.min(clientWidth - AROUND, Math.max(clientHeight - AROUND - controls, CONTROLS) * ratio);
  const fitting = Math.min(room, width * Math.max(1, Math.floor(Math.min(room, ROOMY) / width)));
  host.style.setProperty("--shown", `${width * parts.zoom.value || fitting}px`);
  parts.chosen.replaceChildren();
}

// The slider

async function travel(generation) {
  rememberPlace();
  away = String(generation);
  showTime();
  const asked = { showing: scene.name, picture: homePicture(), generation };
  Object.assign(parts.doing, { textContent: `going to generation ${generation}` });
  parts.busy.hidden = false;
  const answer = await ask("generation", asked);
  if (away === null || asked.showing !== scene.name || answer.isCancelled) return;
  showStatus();
  if (answer.error) showError(answer.error);
  else load(answer);
}

// While the thumb moves, each picture may finish. Where it comes to rest, it cancels a slow one.
const glide = latestOnly(travel);

function showTime() {
  const generation = away ?? shown.generations[player.current];
  parts.time.inert = generation === null;
  const last = Math.max(scene.last, ...events.map((each) => each.generation));
  const end = scene.limit ?? Math.max(SHORTEST_SLIDER, Math.ceil(last * 1.25), Number(generation));
  if (!parts.travel.matches(":active")) parts.travel.max = end;
  parts.travel.value = generation;
  if (document.activeElement !== parts.generation) parts.generation.value = generation;
  parts.ticks.style.setProperty("--end", parts.travel.max);
}

let eventsAreFor = null;

async function findEvents() {
  const asked = { showing: scene.name, picture: shown === scene ? player.current : homePicture() };
  eventsAreFor = asked;
  parts.ticks.replaceChildren();
  let answer = await ask("events", asked);
  while (answer.isCancelled && eventsAreFor === asked) {
    await sleep(RETRY);
    if (eventsAreFor === asked) answer = await ask("events", asked);
  }
  if (eventsAreFor !== asked) return;
  events = answer.events ?? [];
  parts.ticks.replaceChildren(...events.map(tickFor));
  showTime();
}

function tickFor({ generation, kind, name, heading }) {
  const what = { input: `a ${name} is first touched`, output: `a ${name} leaves, heading ${heading}` };
  const title = `Generation ${generation}: ${what[kind] ?? "stable"}`;
  const tick = made("button", { type: "button", className: kind, title, onclick: () => travel(generation) });
  tick.style.left = `calc(100% * ${generation} / var(--end))`;
  tick.onpointerenter = tick.onfocus = () => say("", title);
  return tick;
}

// Pointing

let pointer = null; // the last event over the picture
let drag = null; // the promise of the cell on which the button went down
let list = [];
let isTaken = Promise.resolve(); // Clicks are taken in their order.

function say(cell, about) {
  parts.cell.textContent = cell;
  parts.about.textContent = about;
}

function whereIs({ clientX, clientY }) {
  const { x, y, width, height } = stage.firstElementChild.getBoundingClientRect();
  return {
    showing: shown.name,
    picture: player.current,
    x: (clientX - x) / width,
    y: (clientY - y) / height,
  };
}

function drawOutlines(group, spots) {
  const { x, y, width, height } = stage.firstElementChild.getBoundingClientRect();
  Object.assign(parts.outlines.style, { left: `${x}px`, top: `${y}px` });
  const points = (spot) => spot.outline.map(([across, down]) => [across * width, down * height]).join(" ");
  group.innerHTML = spots.map((spot) => `<polygon points="${points(spot)}"/>`).join("");
}

const hover = latestOnly(async () => {
  const where = pointer && whereIs(pointer);
  const since = (await drag)?.since ?? "";
  const spot = where ? await ask("cell", { ...where, since }) : {};
  drawOutlines(parts.hovered, spot.cell ? [spot] : []);
  if (!spot.cell) return say("", HINT);
  const text = spot.isOne ? spot.cell : spot.rectangle;
  if (text !== parts.cell.textContent) say(text, "");
  if (spot.isOne) explain(where, text);
});

const explain = latestOnly(async (where, cell) => {
  const { about, error } = await ask("about", where);
  if (cell === parts.cell.textContent) say(cell, about ?? error ?? "");
});

// Gives the text to copy, or null for a click beside the boards.
async function choose(pressed, where, isAdded) {
  const { since } = await pressed;
  const spot = since ? await ask("cell", { ...where, since }) : {};
  const others = isAdded && spot.isOne ? list : [];
  const kept = others.filter((each) => each.cell !== spot.cell); // A second click takes a cell out.
  list = spot.isOne && kept.length === others.length ? [...kept, spot] : kept;
  drawOutlines(parts.chosen, spot.cell && !spot.isOne ? [spot] : list);
  // In a diagram, marks count rows, but a view counts generations.
  parts.asView.hidden = spot.isOne || spot.view === spot.rectangle;
  parts.asView.onclick = () => copy(Promise.resolve(spot.view));
  if (!spot.cell) return null;
  if (!spot.isOne) return spot.rectangle;
  return isAdded ? `[${list.map((each) => each.cell).join(", ")}]` : spot.cell;
}

// Safari copies only during the click itself, so it is handed the promise of the text.
async function copy(promised) {
  const blob = promised.then((text) => (text ? new Blob([text], { type: "text/plain" }) : Promise.reject()));
  blob.catch(() => {});
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const isCopied = await write().then(
    () => true,
    () => false,
  );
  const text = await promised;
  parts.copied.textContent = isCopied ? "Copied" : "Copy this:";
  parts.text.textContent = text;
  parts.copy.hidden = !text;
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button || !shown) return;
  player.pause();
  stage.setPointerCapture(event.pointerId);
  drag = ask("cell", whereIs(event));
});
stage.addEventListener("pointerup", (event) => {
  const [pressed, where] = [drag, whereIs(event)];
  drag = null;
  if (!pressed) return;
  isTaken = isTaken.then(() => choose(pressed, where, event.shiftKey)).catch(() => null);
  copy(isTaken);
});
for (const kind of ["pointermove", "pointerleave", "pointercancel"]) {
  stage.addEventListener(kind, (event) => {
    pointer = kind === "pointermove" ? event : null;
    if (!pointer) drag = null;
    if (shown) hover();
  });
}
// In the player alone, a click on the picture plays and pauses.
shadowRoot.addEventListener("click", (event) => event.target === stage && event.stopPropagation(), true);

let [lastPicture, lastShot] = [];
host.addEventListener("picture", () => {
  const picture = `${shown?.name} ${player.current}`;
  if (!shown || picture === lastPicture) return;
  lastPicture = picture;
  parts.chosen.replaceChildren();
  showTime();
  if (pointer) hover();
  const shot = scene.setup.shots.findLast((start) => start <= player.current);
  if (shown === scene && shot !== lastShot) findEvents();
  if (shown === scene) lastShot = shot;
});
addEventListener("scroll", () => parts.chosen.replaceChildren(), true);
new ResizeObserver(() => shown && resize()).observe(host.parentElement, { box: "border-box" });
parts.zoom.addEventListener("change", () => {
  resize();
  stage.scrollIntoView({ block: "center", inline: "center" });
});

parts.outputs.addEventListener("change", () => ask("choose", { output: parts.outputs.value }));
parts.travel.addEventListener("input", () => glide(parts.travel.value));
parts.travel.addEventListener("change", () => travel(parts.travel.value));
parts.generation.addEventListener("change", () => travel(parts.generation.value.replace(/[\s,_]/g, "")));
parts.home.addEventListener("click", () => {
  goHome();
  showStatus();
});
// The player listens to the whole page, and would take the arrow keys.
for (const each of [parts.travel, parts.outputs, parts.zoom])
  each.addEventListener("keydown", (e) => e.stopPropagation());

const fitting = `#frame #stage { width: var(--shown); box-shadow: 0 0 0 1px var(--line) }
#frame #stage { cursor: crosshair; touch-action: pinch-zoom; user-select: none }
#frame #controls { width: clamp(min(520px, 100%), var(--shown), 100%) }
#frame #controls #full { display: none }`;
shadowRoot.append(made("style", { textContent: fitting }));
host.style.visibility = "hidden";
say("", HINT);
follow().catch(() => {
  parts.busy.hidden = true;
  showError("The preview has stopped. Run `liferender preview` again, and open the new address.");
});
