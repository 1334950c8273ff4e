// Draws the entities, and finds those under the pointer.
import { CHANNEL, KIND, STATE } from "./history.js";
import { TURN, fillIn, ink } from "./ink.js";
import { paintSymbols, traceSymbol } from "./symbols.js";
import { TOPIC } from "./explanations.js";
/** @import { Labeller } from "./ink.js" */
/** @import { Camera } from "./camera.js" */
/** @import { World } from "./world.js" */

const PAINT_ORDER = [KIND.prop, KIND.emptyVehicle, KIND.character, KIND.vehicle];
/** Long paths are slow to fill. */
const SYMBOLS_PER_PATH = 64;
const CROWD = 5000;
const PICK_PIXELS = 9;
const MOST_MARKS = 2000;
const MOST_RATE_LABELS = 150;
const SPECK_OPACITY = 0.6;

/** @param {number} state @returns {boolean} */
function isDrawn(state) {
  return state === STATE.awake || state === STATE.frozen;
}

/**
 * What is on the screen, in batches that look alike, and in the order of painting.
 * @param {Camera} camera @param {World} world @param {(row: number) => string} inkOf @returns {SymbolBatch[]}
 */
function gatherSymbols(camera, world, inkOf) {
  /** @type {Map<string, Point[]>[]} */
  const byShape = Array.from({ length: 2 * PAINT_ORDER.length }, () => new Map());
  for (let row = 0; row < world.count; row++) {
    const pixel = camera.toScreen(world.place(row));
    const state = camera.shows(pixel, PICK_PIXELS) ? world.state(row) : STATE.absent;
    if (!isDrawn(state)) continue;
    const byInk = byShape[2 * world.now(row, CHANNEL.kind) + Number(state === STATE.awake)];
    const colour = inkOf(row);
    if (byInk.get(colour)?.push(pixel) === undefined) byInk.set(colour, [pixel]);
  }
  // The first colours stand for the costliest, and go on top.
  return PAINT_ORDER.flatMap((kind) =>
    [false, true].flatMap((awake) =>
      [...byShape[2 * kind + Number(awake)]]
        .sort(([a], [b]) => (a < b ? 1 : -1))
        .map(([colour, pixels]) => ({ kind, awake, colour, pixels })),
    ),
  );
}

/**
 * One pixel from each square of the screen: like symbols there would only cover it.
 * @param {Point[]} pixels @param {number} side @returns {Point[]}
 */
function oneForEachSquare(pixels, side) {
  /** @type {Set<number>} */
  const taken = new Set();
  return pixels.filter(([x, y]) => {
    const before = taken.size;
    return taken.add(Math.round(x / side) * 16384 + Math.round(y / side)).size > before;
  });
}

/** @param {Pen} pen @param {SymbolBatch} batch @param {boolean} crowded */
function drawSymbols(pen, { kind, awake, colour, pixels: all }, crowded) {
  const pixels = oneForEachSquare(all, crowded ? 4 : 2);
  for (let from = 0; from < pixels.length; from += SYMBOLS_PER_PATH) {
    pen.beginPath();
    for (const pixel of pixels.slice(from, from + SYMBOLS_PER_PATH)) traceSymbol(pen, kind, pixel, crowded ? 0.65 : 1);
    paintSymbols(pen, kind, awake, colour);
  }
}

/**
 * In a crowd the frozen are specks, which leave the awake and the paths to be seen.
 * @param {Pen} pen @param {Camera} camera @param {World} world @param {(row: number) => string} inkOf
 */
export function drawEntities(pen, camera, world, inkOf) {
  const batches = gatherSymbols(camera, world, inkOf);
  const crowded = batches.reduce((sum, { pixels }) => sum + pixels.length, 0) > CROWD;
  const specks = batches.filter(({ awake }) => crowded && !awake);
  pen.globalAlpha = SPECK_OPACITY;
  for (const colour of new Set(specks.map((batch) => batch.colour))) {
    const pixels = specks.flatMap((batch) => (batch.colour === colour ? batch.pixels : []));
    pen.fillStyle = ink(colour);
    for (const [x, y] of oneForEachSquare(pixels, 3)) pen.fillRect(x - 0.7, y - 0.7, 1.4, 1.4);
  }
  pen.globalAlpha = 1;
  for (const batch of batches) if (!specks.includes(batch)) drawSymbols(pen, batch, crowded);
}

/**
 * Writes "1/8" by an AI that thinks on one frame in eight, where few are on the screen.
 * @param {Camera} camera @param {World} world @param {Labeller} labeller
 */
export function labelThinkRates(camera, world, labeller) {
  const rows = world.select(
    (row) => world.explanation(row, TOPIC.thinking).value > 1 && camera.shows(camera.toScreen(world.place(row)), 0),
  );
  for (const row of rows.length <= MOST_RATE_LABELS ? rows : []) {
    const [x, y] = camera.toScreen(world.place(row));
    labeller.write(`1/${world.explanation(row, TOPIC.thinking).value}`, [x, y - 12], "text");
  }
}

/**
 * Puts a halo under entities.
 * @param {Pen} pen @param {Camera} camera @param {World} world @param {number[]} rows
 */
export function drawMarks(pen, camera, world, rows) {
  const pixels = rows
    .filter((row) => world.state(row) !== STATE.absent)
    .map((row) => camera.toScreen(world.place(row)));
  for (const [x, y] of oneForEachSquare(
    pixels.filter((pixel) => camera.shows(pixel, 0)),
    8,
  ).slice(0, MOST_MARKS)) {
    pen.beginPath();
    pen.arc(x, y, 11, 0, TURN);
    fillIn(pen, "halo");
  }
}

/**
 * The nearest first, and a vehicle before its riders.
 * @param {Camera} camera @param {World} world @param {Point} pixel @returns {number[]}
 */
export function entitiesAt(camera, world, pixel) {
  const [x, y] = camera.toWorld(pixel);
  /** @type {(row: number) => number} */
  const gap = (row) => Math.hypot(world.xs[row] - x, world.ys[row] - y) * camera.scale;
  /** @type {(row: number) => number} */
  const rank = (row) => gap(row) + (world.now(row, CHANNEL.rides) >= 0 ? 1 : 0);
  return world.select((row) => gap(row) <= PICK_PIXELS && isDrawn(world.state(row))).sort((a, b) => rank(a) - rank(b));
}
