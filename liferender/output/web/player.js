// The player only turns over pictures that are already drawn.
import { clamp, LONGEST_CATCH_UP, listenForKeys, showPlaying, startEach, wireControls } from "./controls.js";

const JUST_BEGUN = 700; // milliseconds

// Returns a function that shows a picture, by its number: a group of the SVG, or one of the images.
function viewer(stage, surface, images) {
  if (!images) {
    const leaves = surface.querySelector(".leaves").children;
    let shown = leaves[0];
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
  }).observe(stage);
  return (number) => surface.setAttribute("src", images[number]);
}

function startPlayer(
  host,
  parts,
  { images, frames, captions, milliseconds, stops, shots, loops, isForDark },
) {
  const { stage, play, slider, readout, speed, controls } = parts;
  const surface = stage.appendChild(host.firstElementChild);
  surface.setAttribute("aria-hidden", "true"); // The stage speaks for it.
  const showPicture = viewer(stage, surface, images);
  const last = frames.length - 1;
  let current = 0;
  let request = null; // for the next animation frame, while playing

  function show(frame) {
    current = frame;
    showPicture(frames[frame]);
    slider.value = frame;
    slider.style.setProperty("--played", frame / (last || 1));
    slider.setAttribute("aria-valuetext", captions[frame] || `Picture ${frame + 1}`);
    readout.textContent = captions[frame];
  }

  function setRequest(next) {
    request = next;
    showPlaying(play, next !== null);
    readout.setAttribute("aria-live", next === null ? "polite" : "off");
  }

  function pause() {
    cancelAnimationFrame(request);
    setRequest(null);
  }

  function resume() {
    let before = performance.now();
    let spent = 0; // on the current frame
    function tick(now) {
      spent += clamp(now - before, 0, LONGEST_CATCH_UP) * speed.value;
      before = now;
      let frame = current;
      while (spent >= milliseconds[frame] && (loops || frame < last)) {
        spent -= milliseconds[frame];
        frame = (frame + 1) % frames.length;
      }
      if (frame !== current) show(frame);
      if (host.isConnected && (loops || frame < last)) request = requestAnimationFrame(tick);
      else pause();
    }
    if (current === last && !loops) show(0);
    setRequest(requestAnimationFrame(tick));
  }

  function goTo(frame) {
    pause();
    show(frame);
  }

  const run = {
    toggle: () => (request === null ? resume() : pause()),
    stepBack: () => goTo(stops.findLast((stop) => stop < current) ?? (loops ? stops.at(-1) : 0)),
    stepForward: () => goTo(stops.find((stop) => stop > current) ?? (loops ? 0 : last)),
  };
  // A film that was playing goes on. Page Up then passes over a shot that has only just begun.
  function goToShot(frame) {
    const wasPlaying = request !== null;
    goTo(frame);
    if (wasPlaying && frame < last) resume();
  }
  function previousShot() {
    const start = shots.findLast((shot) => shot <= current);
    const elapsed = milliseconds.slice(start, current).reduce((sum, each) => sum + each, 0);
    const from = request !== null && elapsed < JUST_BEGUN ? start : current;
    goToShot(shots.findLast((shot) => shot < from) ?? 0);
  }
  const nextShot = () => goToShot(shots.find((shot) => shot > current) ?? last);
  listenForKeys(host, {
    ...wireControls(parts, run),
    ...(shots.length && { PageUp: previousShot, PageDown: nextShot }),
    Home: () => goTo(0),
    End: () => goTo(last),
  });
  stage.addEventListener("click", run.toggle);
  slider.addEventListener("pointerdown", pause);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));

  parts.frame.classList.toggle("for-dark", isForDark);
  parts.frame.classList.toggle("wide", host.style.getPropertyValue("--ratio") > 1.25);
  slider.max = last;
  readout.dataset.widest = captions.reduce((widest, each) => (each.length < widest.length ? widest : each));
  controls.hidden = last === 0;
  goTo(0);
  if (last > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) resume();
}

startEach("player", startPlayer);
