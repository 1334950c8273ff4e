// Draws each teleport as an arrow that fades, from where the NPC was to where it went.
import { TURN, strokeIn, traceLine } from "./ink.js";
import { addToLegend } from "./symbols.js";
/** @import { Camera } from "./camera.js" */
/** @import { World } from "./world.js" */

const BARB_PIXELS = 8;
/** The arrow stops short of the NPC, and bows by this part of its length so as not to hide a link. */
const SHORT_PIXELS = 6;
const BOW = 0.12;
const FAINTEST = 0.3;
const MOST_ARROWS = 600;

/** @param {Pen} pen @param {Point} from @param {Point} to */
function drawJump(pen, from, to) {
  const [east, south] = [to[0] - from[0], to[1] - from[1]];
  const bend = [from[0] + east / 2 + BOW * south, from[1] + south / 2 - BOW * east];
  const back = Math.atan2(bend[1] - to[1], bend[0] - to[0]);
  /** @type {(place: Point, angle: number, pixels: number) => Point} */
  const toward = ([x, y], angle, pixels) => [x + pixels * Math.cos(angle), y + pixels * Math.sin(angle)];
  const tip = toward(to, back, SHORT_PIXELS);
  pen.beginPath();
  pen.arc(from[0], from[1], 2, 0, TURN);
  pen.moveTo(...from);
  pen.quadraticCurveTo(bend[0], bend[1], ...tip);
  traceLine(pen, [toward(tip, back - 0.45, BARB_PIXELS), tip, toward(tip, back + 0.45, BARB_PIXELS)]);
  strokeIn(pen, "teleport", 1.4);
}

/**
 * Those of the last `frames` frames.
 * @param {Pen} pen @param {Camera} camera @param {World} world @param {number} frames
 */
export function drawJumps(pen, camera, world, frames) {
  const shown = (world.teleports?.between(world.frame - frames, world.frame) ?? [])
    .map(({ frame, from, to }) => ({ frame, from: camera.toScreen([from[0], from[1]]), to: camera.toScreen(to) }))
    .filter(({ from, to }) => camera.shows(from, 0) || camera.shows(to, 0));
  for (const { frame, from, to } of shown.slice(-MOST_ARROWS)) {
    pen.globalAlpha = 1 - ((1 - FAINTEST) * (world.frame - frame)) / frames;
    drawJump(pen, from, to);
  }
  pen.globalAlpha = 1;
}

export function addJumpsToLegend() {
  addToLegend("teleport", (pen) => drawJump(pen, [3, 11], [23, 11]));
}
