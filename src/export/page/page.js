// The page's behaviour. html.rs writes the data. Users' text only ever goes into textContent.

/**
 * @typedef {[left: number, top: number, right: number, bottom: number]} Box
 * @typedef {[shown: string, count: string]} Cost
 * @typedef {{to: number, name: string, cost: Cost, step: number | null}} Move
 * @typedef {{name: string, amount: string, capacity: string | null, size: number,
 *   fullness: number, units: string[] | null}} Vessel
 * @typedef {{label: string, box: Box, depth: number, leftOut: number, vessels: Vessel[],
 *   toGoal: {cost: Cost, moves: number} | null, moves: Move[]}} State
 * @typedef {{bounds: Box, isComplete: boolean, hasCosts: boolean, path: number[],
 *   colours: [name: string, [fill: string, ink: string]][]}} Data
 */

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {[Data, ...State[]]} */
const [data, ...states] = JSON.parse(byId("data").textContent ?? "");
const colours = new Map(data.colours);
const map = byId("map");

// Panning and zooming

/** Below this scale, labels can't be read. */
const LEGIBLE = 0.6;
/** Below this one, they are not worth the time that they take to draw. */
const VISIBLE = 0.2;
const view = { x: 0, y: 0, scale: 1 };
let isFitted = true;

function applyView() {
  isFitted = false;
  map.classList.toggle("far", view.scale < VISIBLE && states.length > 300);
  byId("world").setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale})`);
}

function scaleToFit() {
  const [left, top, right, bottom] = data.bounds;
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

function fit() {
  centreOn(data.bounds, scaleToFit());
  isFitted = true;
}

/** Zooms about a point of the map. @param {number} factor */
function zoom(factor, x = map.clientWidth / 2, y = map.clientHeight / 2) {
  const scale = Math.min(Math.max(view.scale * factor, scaleToFit() / 2), 8);
  view.x = x - ((x - view.x) * scale) / view.scale;
  view.y = y - ((y - view.y) * scale) / view.scale;
  view.scale = scale;
  applyView();
}

/** Brings a box into view, large enough to read. @param {Box} box */
function reveal(box) {
  const [left, top, right, bottom] = box.map((at, i) => at * view.scale + (i % 2 ? view.y : view.x));
  const isInView = left >= 0 && top >= 0 && right <= map.clientWidth && bottom <= map.clientHeight;
  if (view.scale < LEGIBLE) centreOn(box, 0.8);
  else if (!isInView) centreOn(box, view.scale);
}

/** The fingers or the mouse button that are down. @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
let dragged = 0;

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

// The vessels

/** Elements are kept from one state to the next, so that their levels glide.
 * @param {Element} parent @param {number} count @param {() => HTMLElement} make */
function childrenOf(parent, count, make) {
  while (parent.children.length < count) parent.append(make());
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

/** @param {HTMLElement} glass @param {Vessel} vessel */
function fill(glass, { units, capacity, fullness, size }) {
  glass.classList.toggle("tube", units !== null);
  glass.style.setProperty("--size", String(size));
  const liquids = childrenOf(glass, units?.length ?? 1, () => element("div", "liquid"));
  // Makes the browser see new liquids as empty first.
  glass.getBoundingClientRect();
  liquids.forEach((liquid, level) => {
    const share = 100 / Math.max(Number(capacity), units?.length ?? 1);
    const name = units?.[level];
    liquid.style.height = `${units ? (name === undefined ? 0 : share) : fullness * 100}%`;
    if (name === undefined) return;
    const [background, color] = colours.get(name) ?? [];
    Object.assign(liquid.style, { bottom: `${level * share}%`, background, color });
    liquid.textContent = liquid.title = name;
  });
}

/** @param {Vessel[]} vessels */
function showVessels(vessels) {
  const make = () =>
    element("div", "vessel", element("div", "glass"), element("b", ""), element("span", ""));
  childrenOf(byId("vessels"), vessels.length, make).forEach((figure, index) => {
    const vessel = vessels.at(index);
    figure.hidden = !vessel;
    if (!vessel) return;
    const [glass, name, amount] = /** @type {HTMLElement[]} */ ([...figure.children]);
    fill(glass, vessel);
    name.textContent = vessel.name;
    const of = vessel.capacity === null ? "" : ` of ${vessel.capacity}`;
    amount.textContent = vessel.units ? "" : vessel.amount + of;
  });
}

// The chosen state

/** The last step of the solution that was shown. */
let step = 0;
let chosen = 0;
const hasGoal = states.some((state) => state.toGoal);

/** @param {State} state */
function distanceOf({ toGoal, depth }) {
  const shown = data.isComplete ? "" : ", among the states shown";
  const fromStart = `${counted(depth, "move")} from the start`;
  if (!toGoal) return `${fromStart}; no way to a goal${shown}.`;
  if (toGoal.moves === 0) return `A goal, ${fromStart}${shown}.`;
  const cost = data.hasCosts ? ` at a cost of ${toGoal.cost[0]}` : "";
  return `${fromStart}, ${counted(toGoal.moves, "move")} to a goal${cost}${shown}.`;
}

/** @param {State} from @param {Move} move */
function moveItem(from, move) {
  const { label, toGoal } = states[move.to];
  const name = move.name + (data.hasCosts ? ` (cost ${move.cost[0]})` : "");
  const way = toGoal && (toGoal.moves === 0 ? "goal" : `${toGoal.moves} to go`);
  const note = way ?? (hasGoal && data.isComplete ? "no way to a goal" : "");
  const isBest = toGoal && from.toGoal && toGoal.moves + 1 === from.toGoal.moves &&
    BigInt(toGoal.cost[1]) + BigInt(move.cost[1]) === BigInt(from.toGoal.cost[1]);
  const parts = [element("b", "", name), element("span", "", label), element("small", "", note)];
  const button = element("button", isBest ? "best" : "", ...parts);
  button.addEventListener("click", () => {
    go(move.to);
    byId("moves").querySelector("button")?.focus({ preventScroll: true });
  });
  return element("li", "", button);
}

/** @param {Box} box @param {string} className */
function ring([left, top, right, bottom], className) {
  const rect = document.createElementNS(map.namespaceURI, "rect");
  const size = { width: right - left + 10, height: bottom - top + 10 };
  for (const [name, value] of Object.entries({ x: left - 5, y: top - 5, rx: 11, ...size })) {
    rect.setAttribute(name, String(value));
  }
  rect.setAttribute("class", className);
  return rect;
}

/** @param {number} index */
function choose(index) {
  const state = states[index];
  const place = data.path.indexOf(index);
  const last = data.path.length - 1;
  chosen = index;
  if (place >= 0) step = place;
  const move = states[data.path[place - 1]]?.moves.find((made) => made.step === place);
  const onPath = move ? `Step ${place} of ${last}: ${move.name}` : `Start: ${counted(last, "step")} to go`;
  byId("step").textContent = last < 1 ? "" : place < 0 ? "Off the solution" : onPath;
  for (const id of ["first", "previous"]) byId(id).toggleAttribute("disabled", place === 0);
  for (const id of ["next", "last"]) byId(id).toggleAttribute("disabled", place === last);
  showVessels(state.vessels);
  byId("state").textContent = state.label.replaceAll(" / ", "\n");
  byId("distance").textContent = distanceOf(state);
  byId("moves").replaceChildren(...state.moves.map((made) => moveItem(state, made)));
  const leftOut = `${counted(state.leftOut, "move")} to states that are left out.`;
  byId("left-out").textContent = state.leftOut ? leftOut : state.moves.length ? "" : "No moves.";
  const neighbours = state.moves.map(({ to }) => ring(states[to].box, "there"));
  byId("marks").replaceChildren(...neighbours, ring(state.box, "here"));
}

/** @param {number} index */
function go(index) {
  choose(index);
  reveal(states[index].box);
}

/** From off the solution, a single step returns to where it was left. @param {number} steps */
function walk(steps) {
  if (data.path.length < 2) return;
  const isReturn = chosen !== data.path[step] && Number.isFinite(steps);
  go(data.path[Math.min(Math.max(step + (isReturn ? 0 : steps), 0), data.path.length - 1)]);
}

map.addEventListener("click", ({ target }) => {
  const state = target instanceof Element && target.closest(".state");
  if (state && dragged < 6) choose(Number(state.id.slice(1)));
});

/** Each button's id, its keys and what it does. @type {[string, string[], () => void][]} */
const controls = [
  ["first", ["Home"], () => walk(-Infinity)],
  ["previous", ["ArrowLeft"], () => walk(-1)],
  ["next", ["ArrowRight"], () => walk(1)],
  ["last", ["End"], () => walk(Infinity)],
  ["zoom-in", ["+", "="], () => zoom(1.4)],
  ["zoom-out", ["-"], () => zoom(1 / 1.4)],
  ["fit", ["0"], fit],
];
for (const [id, , act] of controls) byId(id).addEventListener("click", act);
window.addEventListener("keydown", (event) => {
  const control = controls.find(([, keys]) => keys.includes(event.key));
  if (!control || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  control[2]();
});
window.addEventListener("resize", () => isFitted && fit());

byId("stepper").hidden = data.path.length < 2;
fit();
if (states.length > 0) choose(data.path[0] ?? 0);
