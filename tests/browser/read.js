// Prints, as JSON, what a reader sees in an .html, .mmd or .svg file.

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { withPage } from "./chromium.js";

const file = process.argv[2];

async function readPage(page) {
  const texts = (selector) => page.locator(selector).allTextContents();
  const steps = [];
  for (let isLast = false; !isLast; await page.keyboard.press("ArrowRight")) {
    steps.push({
      label: await page.textContent("#state"),
      vessels: await texts(".vessel b"),
      units: await page.locator('.tube .liquid:not([style*="height: 0%"])').evaluateAll((all) => all.map((unit) => unit.title)),
      moves: await texts("#moves b"),
    });
    isLast = (await page.isHidden("#next")) || (await page.isDisabled("#next"));
  }
  return { title: await page.textContent("h1"), steps };
}

async function readMermaid(page) {
  const library = new URL("node_modules/mermaid/dist/mermaid.min.js", import.meta.url);
  await page.addScriptTag({ path: fileURLToPath(library) });
  await page.evaluate(async (source) => {
    document.body.innerHTML = (await window.mermaid.render("chart", source)).svg;
  }, readFileSync(file, "utf8"));
  const texts = (selector) => page.locator(selector).allTextContents();
  return { nodes: await texts("g.node"), edges: await texts("g.edgeLabel") };
}

/** Measures the text in a real font. */
function readPicture(page) {
  return page.evaluate(() => {
    const texts = [...document.querySelectorAll("text")];
    const boxes = texts.map((text) => text.getBoundingClientRect());
    const whole = document.documentElement.getBoundingClientRect();
    const meet = (a, b) =>
      a.left < b.right && b.left < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    const isOutside = (box) => box.left < 0 || box.right > whole.right || box.bottom > whole.bottom;
    const spoilt = texts.filter(
      (_, i) => isOutside(boxes[i]) || boxes.slice(0, i).some((other) => meet(boxes[i], other)),
    );
    return { texts: texts.length, spoilt: spoilt.map((text) => text.textContent) };
  });
}

const read = { ".html": readPage, ".mmd": readMermaid, ".svg": readPicture }[extname(file)];
console.log(JSON.stringify(await withPage(read === readMermaid ? null : file, {}, read)));
