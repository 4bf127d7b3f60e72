// A count's chart as a picture to save: a bar for each share, with its 95% interval.

import { h } from "../dom.js";
import { decimal } from "../words.js";
import { groups, intervalText, kernText, shareText, words } from "./lines.js";

const [WIDTH, MARGIN, ROW, HEADING] = [1500, 50, 46, 90];
const BAR = { left: 370, width: 560 };
const RIGHT_EDGES = [1030, 1140, 1340, WIDTH - MARGIN]; // of the columns of figures
const [INK, SOFT, PINK, GREEN] = ["#38202b", "#6f5560", "#ffb3c1", "#17694f"];

/** @param {import("./lines.js").Count} count @param {boolean} withKern */
function drawChart(count, withKern) {
  const parts = groups(count);
  const height = 2 * MARGIN + ROW + parts.reduce((sum, { lines }) => sum + HEADING + ROW * lines.length, 0);
  const canvas = h("canvas", { width: WIDTH, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let y = MARGIN + ROW / 2;

  /** @param {string} text @param {number} x @param {Partial<CanvasRenderingContext2D>} style */
  function write(text, x, style = {}) {
    const usual = { font: "26px Fredoka, sans-serif", fillStyle: INK, textAlign: "left" };
    Object.assign(pen, { ...usual, textBaseline: "middle", ...style }).fillText(text, x, y);
  }

  /** @param {string[]} cells @param {string} fillStyle */
  function writeColumns(cells, fillStyle) {
    for (const [at, cell] of cells.slice(0, withKern ? undefined : -1).entries()) {
      const isKern = at === RIGHT_EDGES.length - 1;
      write(cell, RIGHT_EDGES[at], { textAlign: "right", fillStyle: isKern ? GREEN : fillStyle });
    }
  }

  /** @param {string} fillStyle @param {number} from @param {number} to @param {number} thickness */
  function stripe(fillStyle, from, to, thickness) {
    Object.assign(pen, { fillStyle }).fillRect(from, y - thickness / 2, to - from, thickness);
  }

  Object.assign(pen, { fillStyle: "#fff" }).fillRect(0, 0, WIDTH, height);
  write(`${decimal(count.throws)} ${words.throws(count.throws)}`, MARGIN, {
    font: "600 48px Fredoka, sans-serif",
  });
  for (const { title, lines, scale } of parts) {
    /** @param {number} share */
    const x = (share) => BAR.left + (BAR.width * share) / scale;
    y += HEADING;
    write(title, MARGIN, { font: "600 32px Fredoka, sans-serif" });
    writeColumns([words.count, words.share, words.interval, words.kern], SOFT);
    for (const line of lines) {
      y += ROW;
      write(line.name, MARGIN);
      writeColumns([decimal(line.occurrences), shareText(line), intervalText(line), kernText(line)], INK);
      stripe(PINK, x(0), x(line.share ?? 0), 32);
      stripe(INK, x(line.low), x(line.high), 3);
      for (const end of [line.low, line.high]) stripe(INK, x(end) - 1, x(end) + 1, 16);
      if (withKern && line.kern) stripe(GREEN, x(line.kern) - 3, x(line.kern) + 3, 38);
    }
  }
  return canvas;
}

/** @param {number} id @param {import("./lines.js").Count} count @param {boolean} withKern */
export function saveChart(id, count, withKern) {
  const href = drawChart(count, withKern).toDataURL("image/png");
  h("a", { href, download: `pig-count-${id}.png` }).click();
}
