// Draws the entities, and finds those under the pointer.
import { CHANNEL, KIND, STATE } from "./history.js";
import { TURN, fillIn, ink } from "./ink.js";
import { paintSymbols, traceSymbol } from "./symbols.js";
/** @import { Camera } from "./camera.js" */
/** @import { World } from "./world.js" */

const PAINT_ORDER = [KIND.prop, KIND.emptyVehicle, KIND.character, KIND.vehicle];
/** Long paths are slow to fill. */
const SYMBOLS_PER_PATH = 64;
const CROWD = 5000;
const PICK_PIXELS = 9;
const MOST_MARKS = 2000;

/** @param {number} state @returns {boolean} */
function isDrawn(state) {
  return state === STATE.awake || state === STATE.frozen;
}

/**
 * The pixels of what is on the screen, under 2 * kind + 1 if awake.
 * @param {Camera} camera @param {World} world @returns {Point[][]}
 */
function gatherSymbols(camera, world) {
  /** @type {Point[][]} */
  const batches = Array.from({ length: 2 * PAINT_ORDER.length }, () => []);
  for (let row = 0; row < world.count; row++) {
    const pixel = camera.toScreen(world.place(row));
    const state = camera.shows(pixel, PICK_PIXELS) ? world.now(row, CHANNEL.state) : STATE.absent;
    if (isDrawn(state)) batches[2 * world.now(row, CHANNEL.kind) + Number(state === STATE.awake)].push(pixel);
  }
  return batches;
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

/** @param {Pen} pen @param {number} kind @param {boolean} awake @param {Point[]} pixels @param {number} size */
function drawSymbols(pen, kind, awake, pixels, size) {
  for (let from = 0; from < pixels.length; from += SYMBOLS_PER_PATH) {
    pen.beginPath();
    for (const pixel of pixels.slice(from, from + SYMBOLS_PER_PATH)) traceSymbol(pen, kind, pixel, size);
    paintSymbols(pen, kind, awake);
  }
}

/**
 * In a crowd the frozen are specks, which leave the awake and the paths to be seen.
 * @param {Pen} pen @param {Camera} camera @param {World} world
 */
export function drawEntities(pen, camera, world) {
  const batches = gatherSymbols(camera, world);
  const crowded = batches.reduce((sum, batch) => sum + batch.length, 0) > CROWD;
  if (crowded) {
    pen.fillStyle = ink("speck");
    const frozen = PAINT_ORDER.flatMap((kind) => batches[2 * kind].splice(0));
    for (const [x, y] of oneForEachSquare(frozen, 3)) pen.fillRect(x - 0.7, y - 0.7, 1.4, 1.4);
  }
  for (const kind of PAINT_ORDER) {
    for (const awake of [false, true]) {
      const pixels = oneForEachSquare(batches[2 * kind + Number(awake)], crowded ? 4 : 2);
      drawSymbols(pen, kind, awake, pixels, crowded ? 0.65 : 1);
    }
  }
}

/**
 * Puts a halo under entities.
 * @param {Pen} pen @param {Camera} camera @param {World} world @param {number[]} rows
 */
export function drawMarks(pen, camera, world, rows) {
  const pixels = rows
    .filter((row) => world.now(row, CHANNEL.state) !== STATE.absent)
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
  return world
    .select((row) => gap(row) <= PICK_PIXELS && isDrawn(world.now(row, CHANNEL.state)))
    .sort((a, b) => rank(a) - rank(b));
}
