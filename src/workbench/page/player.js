// Play, pause, step and scrub, for whichever view has something to play.

import { byId, field, isShortcut } from "./dom.js";

/** Seconds at the end before playing again. */
const REST = 2.5;

let [length, place, playing, unit] = [0, 0, true, ""];
/** @type {(place: number, stride: number) => void} */
let show = () => {};

/** Units a second. */
const speed = () => 2 ** Number(field("speed").value);

function update() {
  // At speed, one place in each `stride` is all that the screen can show.
  const stride = playing ? Math.max(1, speed() / 64) : 1;
  const shown = place >= length ? length : Math.floor(place / stride) * stride;
  Object.assign(field("scrub"), { max: length, value: shown });
  byId("clock").textContent = `${unit} ${shown} of ${length}`;
  byId("play").textContent = playing ? "Pause" : "Play";
  show(shown, stride);
}

export const isPlaying = () => playing;

/** @param {number} to */
function pauseAt(to) {
  [place, playing] = [Math.min(Math.max(to, 0), length), false];
  update();
}

/** Makes the next thing that is loaded play from its beginning. */
export function rewind() {
  unload();
  unit = "";
}

/**
 * Plays something else, from the same place if it is of the same kind.
 * @param {string} newUnit @param {number} newLength @param {typeof show} newShow
 * @param {boolean[]} marks Which of some equal stretches of the scrubber to mark.
 */
export function load(newUnit, newLength, newShow, marks = []) {
  const stops = marks.map((isMarked, at) => `${isMarked ? "var(--series-2)" : "transparent"} ${(100 * at) / marks.length}% ${(100 * (at + 1)) / marks.length}%`);
  byId("takeovers").hidden = !marks.includes(true);
  byId("takeovers").style.background = `linear-gradient(90deg, ${stops})`;
  place = newUnit === unit ? Math.min(place, newLength) : 0;
  playing ||= newUnit !== unit;
  // A walk should take seconds, and not hours or an instant.
  if (newUnit !== unit || newLength > 8 * length || 8 * newLength < length) {
    field("speed").value = `${Math.max(3, Math.round(Math.log2(newLength / 12 + 1)))}`;
  }
  [unit, length, show] = [newUnit, newLength, newShow];
  byId("transport").inert = false;
  update();
}

/** Plays nothing, until the next `load`. */
export function unload() {
  show = () => {};
  byId("transport").inert = true;
}

let last = 0;
/** @param {number} now */
function tick(now) {
  if (playing && !byId("transport").hidden && !byId("transport").inert) {
    place += (speed() * Math.min(now - last, 100)) / 1000;
    if (place > length + REST * speed()) place = 0;
    update();
  }
  last = now;
  requestAnimationFrame(tick);
}
requestAnimationFrame(tick);

const shownPlace = () => Number(field("scrub").value);
byId("play").onclick = () => {
  [place, playing] = [shownPlace() === length && !playing ? 0 : shownPlace(), !playing];
  update();
};
byId("back").onclick = () => pauseAt(shownPlace() - 1);
byId("forward").onclick = () => pauseAt(shownPlace() + 1);
byId("scrub").oninput = () => pauseAt(shownPlace());

addEventListener("keydown", (event) => {
  const button = { p: "play", ",": "back", ".": "forward" }[event.key];
  if (button && isShortcut(event)) byId(button).click();
});
