// Panning and zooming the picture.

import { byId, data, states } from "./data.js";
/** @import { Box } from "./data.js" */

export const map = byId("map");

/** Below this scale, labels can't be read. */
const LEGIBLE = 0.6;
/** Down to this one, a solution is better seen whole. */
const SKIMMABLE = 0.35;
/** Below this one, they are not worth the time that they take to draw. */
const VISIBLE = 0.2;
const view = { x: 0, y: 0, scale: 1 };
export let isFitted = true;

function applyView() {
  isFitted = false;
  map.classList.toggle("far", view.scale < VISIBLE && states.length > 300);
  byId("world").setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
}

function scaleToFit([left, top, right, bottom] = data.bounds) {
  const across = map.clientWidth / (right - left + 60);
  return Math.min(across, map.clientHeight / (bottom - top + 60), 1.5) || 1;
}

/** @param {Box} box @param {number} scale */
function centreOn([left, top, right, bottom], scale) {
  view.scale = scale;
  view.x = (map.clientWidth - (left + right) * scale) / 2;
  view.y = (map.clientHeight - (top + bottom) * scale) / 2;
  applyView();
}

export function fit() {
  centreOn(data.bounds, scaleToFit());
  isFitted = true;
}

/** Opens on everything if that can be read, or else on the solution, or else on its start. */
export function showSolution() {
  if (scaleToFit() >= LEGIBLE || states.length === 0) return fit();
  const boxes = (data.path.length > 0 ? data.path : [0]).map((state) => states[state].box);
  const side = (/** @type {number} */ i) => boxes.map((box) => box[i]).reduce((a, b) => (i < 2 ? Math.min(a, b) : Math.max(a, b)));
  const around = /** @type {Box} */ ([0, 1, 2, 3].map(side));
  if (scaleToFit(around) >= SKIMMABLE) return centreOn(around, Math.min(scaleToFit(around), 1));
  centreOn(boxes[0], 0.8);
  view.x = 24 - boxes[0][0] * view.scale;
  applyView();
}

/** Zooms about a point of the map. @param {number} factor */
export function zoom(factor, x = map.clientWidth / 2, y = map.clientHeight / 2) {
  const scale = Math.min(Math.max(view.scale * factor, scaleToFit() / 2), 8);
  view.x = x - ((x - view.x) * scale) / view.scale;
  view.y = y - ((y - view.y) * scale) / view.scale;
  view.scale = scale;
  applyView();
}

/** Brings a box into view, large enough to read. @param {Box} box */
export function reveal(box) {
  const [left, top, right, bottom] = box.map((at, i) => at * view.scale + (i % 2 ? view.y : view.x));
  const isInView = left >= 0 && top >= 0 && right <= map.clientWidth && bottom <= map.clientHeight;
  if (view.scale < LEGIBLE) centreOn(box, 0.8);
  else if (!isInView) centreOn(box, view.scale);
}

/** The fingers or the mouse button that are down. @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
export let dragged = 0;

/** @param {MouseEvent} event */
function placeOf(event) {
  const { left, top } = map.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

map.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  if (pointers.size === 0) dragged = 0;
  pointers.set(event.pointerId, placeOf(event));
});
window.addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const now = placeOf(event);
  const other = [...pointers.values()].find((pointer) => pointer !== before);
  pointers.set(event.pointerId, now);
  dragged += Math.hypot(now.x - before.x, now.y - before.y);
  if (other) {
    const [was, is] = [before, now].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) + 1);
    zoom(is / was, other.x, other.y);
  } else {
    view.x += now.x - before.x;
    view.y += now.y - before.y;
    applyView();
  }
});
for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  window.addEventListener(type, (event) => pointers.delete(event.pointerId));
}
map.addEventListener("wheel", (event) => {
  event.preventDefault();
  const { x, y } = placeOf(event);
  zoom(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.05)), x, y);
}, { passive: false });
