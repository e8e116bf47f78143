// What the player, the playground and the exercise share: their place in a page, the theme, and the controls.

export const LONGEST_CATCH_UP = 250; // milliseconds: a tab that comes back to the front carries on where it was

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const isAlone = (host) => host.parentElement?.id === "liferender-page";

// What Python wrote for one theme: a page's element has the light skin, and may hold a template with the dark.
function skinOf(element) {
  return {
    setup: JSON.parse(element.dataset.setup),
    surface: (element.content ?? element).firstElementChild,
  };
}

// Calls start(host, elements by id, skin) for each element of that kind that is not yet running.
// That returns a function to put on another skin.
export function startEach(kind, start) {
  for (const host of document.querySelectorAll(`.liferender-${kind}`)) {
    if (host.shadowRoot) continue;
    // A shadow root keeps the page's styles and ids, and those of other players, away from this one.
    const root = host.attachShadow({ mode: "open" });
    const [shared, dark] = host.querySelectorAll(":scope > template");
    root.append(shared.content);
    const parts = Object.fromEntries([...root.querySelectorAll("[id]")].map((each) => [each.id, each]));
    parts.frame.classList.toggle("alone", isAlone(host));
    const skins = [host, dark].filter(Boolean).map(skinOf);
    let [worn, wear] = [];
    followTheme(parts.frame, (isDark) => {
      const skin = isDark ? skins.at(-1) : skins[0];
      if (!wear) wear = start(host, parts, skin);
      else if (skin !== worn) wear(skin);
      worn = skin;
    });
  }
}

// Saved work and links are shared out among all that the page holds.
export function whenParsed(action) {
  if (document.readyState !== "loading") action();
  else document.addEventListener("readystatechange", action, { once: true });
}

// Controls are dark if the text around them is light. The skin is dark then too, and also when the site's
// style sheet (documents/site.css) shows its dark pictures.
function followTheme(frame, show) {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  function look() {
    const style = getComputedStyle(frame);
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = style.color;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
    const isDark = frame.classList.toggle("dark", red + green + blue > 384);
    show(isDark || style.getPropertyValue("--liferender-dark") === "contents");
  }
  // A site's switch sets an attribute. If its colours glide, the frame's ::before tells when they have arrived.
  const observer = new MutationObserver(look);
  for (const each of [document.documentElement, document.body]) observer.observe(each, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", look);
  frame.addEventListener("transitionend", look);
  addEventListener("beforeprint", () => show(false));
  addEventListener("afterprint", look);
  look();
}

// `actions` maps keys to functions. On a page of its own they work at once; elsewhere, with the focus.
export function listenForKeys(host, actions) {
  (isAlone(host) ? document : host).addEventListener("keydown", (event) => {
    const [target] = event.composedPath();
    const withControl = `Control+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}`;
    const action = actions[event.ctrlKey || event.metaKey ? withControl : event.key];
    const isTyping = target.matches("textarea, input:not([type=range])");
    // Slide shows and manuals turn their pages with the same keys.
    if (action || isTyping) event.stopPropagation();
    if (!action || isTyping || event.altKey || (event.key === " " && target.matches("button"))) return;
    event.preventDefault();
    action(event);
  });
}

// Wires up play, back, forward, speed and full screen. `run` has toggle, stepBack and stepForward.
// Returns the keys for them.
export function wireControls({ frame, stage, play, back, forward, speed, full }, run) {
  play.addEventListener("click", run.toggle);
  back.addEventListener("click", run.stepBack);
  forward.addEventListener("click", run.stepForward);
  // A button that kept the focus after a click would take the space bar for itself.
  frame.addEventListener(
    "click",
    (event) => event.detail && event.target.closest("button") && stage.focus({ preventScroll: true }),
    { capture: true },
  );
  wireFullScreen(frame, full);
  const changeSpeed = (notches) => () => {
    speed.selectedIndex = clamp(speed.selectedIndex + notches, 0, speed.length - 1);
  };
  return {
    " ": run.toggle,
    ArrowLeft: run.stepBack,
    ArrowRight: run.stepForward,
    "-": changeSpeed(-1),
    "+": changeSpeed(1),
    "=": changeSpeed(1),
  };
}

export function showPlaying(play, isPlaying) {
  play.title = isPlaying ? "Pause (space)" : "Play (space)";
  play.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
  play.classList.toggle("playing", isPlaying);
}

// The frame fills the window by its style, which is all that an iPhone allows. Others hide their bars too.
function wireFullScreen(frame, button) {
  const { host } = frame.getRootNode();
  function show(isFull) {
    frame.classList.toggle("full", isFull);
    button.setAttribute("aria-pressed", isFull);
    if (isFull && document.fullscreenEnabled) host.requestFullscreen().catch(() => {});
    if (!isFull && document.fullscreenElement === host) document.exitFullscreen();
  }
  button.addEventListener("click", () => show(!frame.classList.contains("full")));
  host.addEventListener("fullscreenchange", () => document.fullscreenElement === host || show(false));
  host.addEventListener("keydown", (event) => event.key === "Escape" && show(false));
}
