// The marks on the map and in its legend. Shape gives the kind; awake is solid and frozen hollow.
import { byId, make } from "./dom.js";
import { KIND } from "./history.js";
import { TURN, fillIn, freshPen, strokeIn, traceLine } from "./ink.js";

export const KIND_NAMES = ["character", "crewed vehicle", "empty vehicle", "prop"];
const SYMBOL_RADII = [4, 6.5, 3.8, 2];

/**
 * Adds to the current path.
 * @param {Pen} pen @param {number} kind @param {Point} pixel @param {number} size
 */
export function traceSymbol(pen, kind, [x, y], size) {
  const radius = SYMBOL_RADII[kind] * size;
  if (kind === KIND.character) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, TURN);
  } else if (kind === KIND.vehicle) {
    traceLine(pen, [
      [x, y - radius],
      [x + radius, y],
      [x, y + radius],
      [x - radius, y],
    ]);
    pen.closePath();
  } else {
    pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}

/**
 * Paints the current path.
 * @param {Pen} pen @param {number} kind @param {boolean} awake @param {string} [colour]
 */
export function paintSymbols(pen, kind, awake, colour = awake ? "awake" : "frozen") {
  const isProp = kind === KIND.prop;
  fillIn(pen, awake ? colour : "paper");
  if (!awake) strokeIn(pen, colour, isProp ? 0.9 : 1.4);
  else if (!isProp) strokeIn(pen, "paper", 0.8);
}

/**
 * An arrow; with no heading, a target.
 * @param {Pen} pen @param {Point} pixel @param {number | null} heading
 */
export function drawPlayerSymbol(pen, [x, y], heading) {
  pen.save();
  pen.translate(x, y);
  pen.beginPath();
  if (heading === null) {
    pen.arc(0, 0, 6.5, 0, TURN);
    pen.moveTo(2, 0);
    pen.arc(0, 0, 2, 0, TURN, true);
  } else {
    pen.rotate((heading / 360) * TURN);
    traceLine(pen, [
      [0, -9],
      [7, 7],
      [0, 3],
      [-7, 7],
    ]);
    pen.closePath();
  }
  strokeIn(pen, "paper", 4);
  fillIn(pen, "player");
  pen.restore();
}

/** @param {string} text @param {(pen: Pen) => void} draw in a square of 18 pixels @param {string} [list] */
export function addToLegend(text, draw, list = "legend") {
  const canvas = make("canvas", "");
  byId(list).append(make("li", "", canvas, text));
  const pen = freshPen(canvas);
  pen.beginPath();
  draw(pen);
}

/** @param {string} text @param {string} colour @param {number} width @param {number[]} [dashes] */
export function addLineToLegend(text, colour, width, dashes) {
  addToLegend(text, (pen) => {
    traceLine(pen, [
      [0, 9],
      [18, 9],
    ]);
    strokeIn(pen, colour, width, dashes);
  });
}

/** @param {number[]} kinds those that the mission has */
export function addSymbolsToLegend(kinds) {
  for (const kind of kinds) {
    addToLegend(KIND_NAMES[kind], (pen) => {
      traceSymbol(pen, kind, [9, 9], 1);
      paintSymbols(pen, kind, true, "quiet");
    });
  }
}
