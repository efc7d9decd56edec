// The chosen state, drawn large.

import { byId, data, element, shape } from "./data.js";
/** @import { Tile, Vessel } from "./data.js" */

const colours = new Map(data.colours);

/** Elements are kept from one state to the next, so that their levels glide.
 * @param {Element} parent @param {number} count @param {() => HTMLElement} make */
function childrenOf(parent, count, make) {
  while (parent.children.length < count) parent.append(make());
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

/** @param {Vessel["shares"]} shares */
function bands(shares) {
  let below = 0;
  const stops = shares.map(([name, share]) => `${colours.get(name)?.[0]} ${below}% ${(below += 100 * share)}%`);
  return `linear-gradient(to top, ${stops.join(", ")})`;
}

/** @param {HTMLElement} glass @param {Vessel} vessel */
function fill(glass, { units, shares, capacity, fullness, size }) {
  glass.classList.toggle("tube", units !== null);
  glass.style.setProperty("--size", String(size));
  const liquids = childrenOf(glass, units?.length ?? 1, () => element("div", "liquid"));
  // Makes the browser see new liquids as empty first.
  glass.getBoundingClientRect();
  liquids.forEach((liquid, level) => {
    const share = 100 / Math.max(Number(capacity), units?.length ?? 1);
    const name = units?.[level];
    liquid.style.height = `${units ? (name === undefined ? 0 : share) : fullness * 100}%`;
    if (shares.length > 0) liquid.style.background = bands(shares);
    if (name === undefined) return;
    const [background, color, tag] = colours.get(name) ?? [];
    Object.assign(liquid.style, { bottom: `${level * share}%`, background, color });
    liquid.textContent = name.length <= 3 ? name : (tag ?? name);
    liquid.title = name;
  });
}

/** @param {Vessel[]} vessels */
export function showVessels(vessels) {
  const make = () =>
    element("div", "vessel", element("div", "glass"), element("b", ""), element("span", ""));
  // Up to nine stand in one row, and more in even rows.
  const rows = Math.ceil(vessels.length / 9);
  byId("vessels").style.setProperty("--across", String(Math.ceil(vessels.length / rows)));
  byId("vessels").style.setProperty("--rows", String(Math.min(rows, 2)));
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

/** @param {Tile[]} tiles */
export function showTiles(tiles) {
  const board = byId("tiles");
  board.toggleAttribute("hidden", tiles.length === 0);
  if (!data.board) return;
  const [left, top, wide, tall] = data.board;
  board.setAttribute("viewBox", [left - 0.1, top - 0.1, wide + 0.2, tall + 0.2].join(" "));
  board.style.maxWidth = `${56 * wide}px`;
  board.replaceChildren(...tiles.flatMap(([[x, y, width, height], rx, fill, words, ink, font]) => {
    // Browsers round a font of under one pixel, so the text is scaled down from a large one.
    const transform = `translate(${x + width / 2} ${y + height / 2}) scale(${font / 100})`;
    const text = shape("text", { transform, y: 35, fill: ink });
    text.textContent = words;
    return [shape("rect", { x, y, width, height, rx, fill }), text];
  }));
}
