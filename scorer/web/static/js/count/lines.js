// A count's figures as lines of text and numbers, for its tables and its chart alike.

import texts from "../words/count.js";
import { decimal, words as gameWords, percent, translated } from "../words.js";

/**
 * @typedef {NonNullable<NonNullable<import("pigscore").State["match"]>["count"]>} Count
 * @typedef {Count["poses"][number]} Share
 * @typedef {Share & { name: string }} Line
 */

export const words = translated(texts);

/** @param {Share} line */
export const shareText = ({ share }) => (share === null ? "–" : percent(share, 1));

/** @param {Share} line */
export const intervalText = ({ share, low, high }) =>
  share === null ? "–" : `${decimal(100 * low, 1)}–${percent(high, 1)}`;

/** @param {Share} line */
export const kernText = ({ kern }) => (kern ? percent(kern, kern < 0.001 ? 3 : 1) : "–");

/**
 * The poses and the rolls. `scale` is the share that fills a bar.
 * @param {Count} count
 * @returns {{ title: string, lines: Line[], scale: number }[]}
 */
export function groups({ poses, rolls }) {
  const pigs = poses.reduce((sum, { occurrences }) => sum + occurrences, 0);
  /** @param {string} title @param {Share[]} shares @param {Record<string, string>} names */
  const group = (title, shares, names) => ({
    title,
    lines: shares.map((share) => ({ ...share, name: names[share.id] })),
    scale: Math.max(...shares.flatMap(({ high, kern }) => [high, kern])),
  });
  return [group(words.poses(pigs), poses, gameWords.poses), group(words.rolls, rolls, gameWords.rolls)];
}
