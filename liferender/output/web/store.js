// The one store of a reader's work, for a playground or one board of an exercise. It lives in localStorage.
//
// Python names each piece of work "cells.words": a digest of what is asked, and one of the text around it.
// Work is saved under that name and the page's address. Where there is none yet, the same cells bring their
// work along from before the text was reworded, or from before the page was moved.

const PREFIX = "liferender-work";
const NO_STORAGE = "This browser does not let the page keep your work, so a reload will lose it.";
const NO_ROOM = "This browser has no room left for your work, so a reload will lose your latest changes.";

// One spelling for /week1, /week1/, /week1.html and /week1/index.html.
function pageOf(path) {
  const plain = new URLSearchParams(`path=${path.replace(/[+&]/g, encodeURIComponent)}`).get("path");
  return plain.replace(/\/+/g, "/").replace(/(\/index)?(\.html?)?\/?$/, "");
}

function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// Every piece of work on the page. Twins are told apart by counting: `label` among those with the same words,
// and `rank` among all with the same cells.
export function piecesOnPage() {
  const counts = new Map();
  const count = (name) => counts.set(name, (counts.get(name) ?? 0) + 1).get(name);
  return [...document.querySelectorAll("[data-work]")].flatMap((host) =>
    (host.dataset.work.match(/\S+/g) ?? []).map((name) => {
      const [cells, words] = name.split(".");
      return { host, cells, words, label: `${name}.${count(name)}`, rank: count(cells) };
    }),
  );
}

// The place of each of the host's pieces of work. `warning` is the element that says when nothing is kept.
export function placesOf(host, warning) {
  try {
    localStorage.setItem(PREFIX, "");
    localStorage.removeItem(PREFIX);
  } catch {
    warning.textContent = storedKeys().length ? NO_ROOM : NO_STORAGE;
  }
  const pieces = piecesOnPage();
  const page = { path: pageOf(location.pathname), labels: pieces.map((piece) => piece.label), warning };
  const keys = storedKeys();
  return pieces.filter((piece) => piece.host === host).map((piece) => new Place(piece, page, keys));
}

// Calls back whenever another tab may have saved something.
export function watchOtherTabs(host, callback) {
  for (const type of ["storage", "pageshow", "focus"])
    addEventListener(type, () => host.isConnected && callback());
}

class Place {
  constructor(piece, page, keys) {
    Object.assign(this, { piece, page, key: `${PREFIX} ${piece.label} ${page.path}` });
    this.text = stored(this.key);
    this.work = (parsed(this.text) ?? this.inherited(keys))?.work; // It may be damaged, so check it.
  }

  inherited(keys) {
    const { piece, page } = this;
    const isOurs = ({ label, rank, path, title }) =>
      (label === piece.label || (rank === piece.rank && !page.labels.includes(label))) &&
      (path === page.path || title === document.title || (piece.words && label === piece.label));
    return keys
      .filter((key) => key.startsWith(`${PREFIX} ${piece.cells}.`))
      .map((key) => parsed(stored(key)))
      .filter((record) => record && isOurs(record))
      .sort((one, other) => other.time - one.time)[0];
  }

  // Takes up what another tab has saved. Returns whether there was any.
  refresh() {
    const text = stored(this.key);
    if (text === null || text === this.text) return false;
    [this.text, this.work] = [text, parsed(text)?.work];
    return true;
  }

  save(work) {
    const [{ label, rank }, { path, warning }] = [this.piece, this.page];
    const text = JSON.stringify({ label, rank, path, title: document.title, time: Date.now(), work });
    this.work = work;
    try {
      localStorage.setItem(this.key, text);
      this.text = text;
      if (this.hasFailed) warning.textContent = "";
      this.hasFailed = false;
    } catch {
      warning.textContent = storedKeys().length ? NO_ROOM : NO_STORAGE;
      this.hasFailed = true;
    }
  }
}

// Version 1.2 wrote a page with dark colours twice, and its links and saved work count both copies.
// Gives the host's numbers, from 0, among the elements that match.
export function copyNumbers(host, selector) {
  const copies = [...document.querySelectorAll(selector)].flatMap((each) =>
    each.querySelector(":scope > template.dark") ? [each, each] : [each],
  );
  return [...copies.keys()].filter((number) => copies[number] === host);
}

// What version 1.2 saved of an exercise, as a function from a board's number to its cells in each copy.
export function workFrom12(host, name) {
  host.dataset.name = name;
  const copies = copyNumbers(host, `.liferender-exercise[data-name="${name}"]`);
  const found = storedKeys()
    .map((key) => key.split(" "))
    .filter(([first, path, exercise, copy]) => {
      const isOurs = first === "liferender" && exercise === name && copies.includes(Number(copy));
      return isOurs && pageOf(path) === pageOf(location.pathname);
    });
  return (board) =>
    found
      .filter((key) => Number(key[4]) === board)
      .map((key) => stored(key.join(" ")).split(",").map(Number));
}
