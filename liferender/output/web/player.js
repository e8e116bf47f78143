// The player only turns over pictures that are already drawn.
import { clamp, LONGEST_CATCH_UP, listenForKeys, showPlaying, startEach, wireControls } from "./controls.js";

const JUST_BEGUN = 700; // milliseconds

// Returns a function that shows a picture, by its number: a group of the SVG, or one of the images.
function viewer(surface, images) {
  if (!images) {
    const leaves = surface.querySelector(".leaves").children;
    let shown = surface.querySelector(".leaves > :not([display])");
    return (number) => {
      shown.setAttribute("display", "none");
      shown = leaves[number];
      shown.removeAttribute("display");
    };
  }
  // Square pixels are right when enlarging. When reducing they would drop whole cells.
  new ResizeObserver(() => {
    const isEnlarged = surface.clientWidth * devicePixelRatio >= surface.naturalWidth;
    surface.style.imageRendering = isEnlarged ? "pixelated" : "auto";
  }).observe(surface);
  return (number) => surface.setAttribute("src", images[number]);
}

function startPlayer(host, parts, skin) {
  const { frame, stage, play, slider, readout, speed, controls, earlier, later } = parts;
  let [film, showPicture, last] = [];
  let current = 0;
  let request = null; // for the next animation frame, while playing

  // It keeps its place, if the new pictures reach so far.
  function load({ setup, surface }) {
    film = setup;
    last = film.frames.length - 1;
    stage.replaceChildren(surface);
    stage.setAttribute("aria-label", film.description);
    surface.setAttribute("aria-hidden", "true"); // The stage speaks for it.
    showPicture = viewer(surface, film.images);
    frame.style.setProperty("--natural", `${film.width}px`);
    frame.style.setProperty("--ratio", film.ratio);
    frame.classList.toggle("for-dark", film.isForDark);
    frame.classList.toggle("wide", film.ratio > 1.25);
    slider.max = last;
    readout.dataset.widest = film.captions.reduce((most, each) => (each.length < most.length ? most : each));
    controls.hidden = last === 0;
    earlier.hidden = later.hidden = film.shots.length < 2;
    show(Math.min(current, last));
  }

  // A shot that is fading in shows whole while the film is paused.
  function show(number) {
    const caption = film.captions[number];
    current = number;
    showPicture((request === null ? film.unfaded[number] : undefined) ?? film.frames[number]);
    slider.value = number;
    slider.style.setProperty("--played", number / (last || 1));
    slider.setAttribute("aria-valuetext", caption || `Picture ${number + 1}`);
    readout.textContent = caption;
    host.dispatchEvent(new Event("picture"));
  }

  function setRequest(next) {
    request = next;
    showPlaying(play, next !== null);
    readout.setAttribute("aria-live", next === null ? "polite" : "off");
  }

  function goTo(number) {
    cancelAnimationFrame(request);
    setRequest(null);
    show(clamp(number, 0, last));
  }

  const pause = () => goTo(current);

  function resume() {
    let before = performance.now();
    let spent = 0; // on the current picture
    function tick(now) {
      const { milliseconds, loops } = film;
      spent += clamp(now - before, 0, LONGEST_CATCH_UP) * speed.value;
      before = now;
      let number = current;
      while (spent >= milliseconds[number] && (loops || number < last)) {
        spent -= milliseconds[number];
        number = (number + 1) % (last + 1);
      }
      if (number !== current) show(number);
      if (host.isConnected && (loops || number < last)) request = requestAnimationFrame(tick);
      else pause();
    }
    setRequest(requestAnimationFrame(tick));
    show(current === last && !film.loops ? 0 : current);
  }

  const run = {
    toggle: () => (request === null ? resume() : pause()),
    stepBack: () =>
      goTo(film.stops.findLast((stop) => stop < current) ?? (film.loops ? film.stops.at(-1) : 0)),
    stepForward: () => goTo(film.stops.find((stop) => stop > current) ?? (film.loops ? 0 : last)),
  };
  // A film that was playing goes on. Page Up then passes over a shot that has only just begun.
  function goToShot(number) {
    const wasPlaying = request !== null;
    goTo(number);
    if (wasPlaying && number < last) resume();
  }
  function previousShot() {
    const start = film.shots.findLast((shot) => shot <= current);
    const elapsed = film.milliseconds.slice(start, current).reduce((sum, each) => sum + each, 0);
    const from = request !== null && elapsed < JUST_BEGUN ? start : current;
    goToShot(film.shots.findLast((shot) => shot < from) ?? 0);
  }
  const nextShot = () => goToShot(film.shots.find((shot) => shot > current) ?? last);
  listenForKeys(host, {
    ...wireControls(parts, run),
    ...(skin.setup.shots.length && { PageUp: previousShot, PageDown: nextShot }),
    Home: () => goTo(0),
    End: () => goTo(last),
  });
  earlier.addEventListener("click", previousShot);
  later.addEventListener("click", nextShot);
  stage.addEventListener("click", run.toggle);
  slider.addEventListener("pointerdown", pause);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));

  // For a script outside, which also hears the event "picture".
  host.player = {
    load,
    pause,
    show: goTo,
    get current() {
      return current;
    },
  };
  load(skin);
  pause();
  if (last > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) resume();
  return load;
}

startEach("player", startPlayer);
