// Draws the triggers' areas: dashed while one waits, and filled once it has fired.
import { TURN, fillIn, strokeIn } from "./ink.js";
import { addToLegend } from "./symbols.js";
import { frameTime } from "./words.js";
/** @import { Camera } from "./camera.js" */
/** @import { Labeller } from "./ink.js" */
/** @import { World } from "./world.js" */

const WAITING_DASHES = [6, 4];
const LEAST_LABELLED_AREA_PIXELS = 22;

/** @param {Pen} pen @param {boolean} fired */
function paintArea(pen, fired) {
  if (fired) fillIn(pen, "fired");
  strokeIn(pen, "trigger", 1.2, fired ? [] : WAITING_DASHES);
}

/** @param {Pen} pen @param {Camera} camera @param {TriggerArea} area */
function traceArea(pen, camera, area) {
  const [across, along] = [area.across * camera.scale, area.along * camera.scale];
  pen.save();
  pen.translate(...camera.toScreen([area.x, area.y]));
  pen.rotate((area.angle / 360) * TURN);
  pen.beginPath();
  if (area.rectangle) pen.rect(-across, -along, 2 * across, 2 * along);
  else pen.ellipse(0, 0, across, along, 0, 0, TURN);
  pen.restore();
}

/** @param {World} world @param {number} trigger @returns {string} */
export function firingText(world, trigger) {
  const { replay } = world.data;
  const firing = world.firings.get(trigger);
  if (replay === undefined) return "";
  if (firing === undefined) return "never fires";
  return `${firing.frame <= world.frame ? "fired" : "fires"} at ${frameTime(replay, firing.frame)}`;
}

/** @param {Pen} pen @param {Camera} camera @param {World} world @param {Labeller} labeller */
export function drawTriggers(pen, camera, world, labeller) {
  world.data.triggers.forEach(({ name, area }, trigger) => {
    if (area === undefined) return;
    const pixel = camera.toScreen([area.x, area.y]);
    const radius = Math.hypot(area.across, area.along) * camera.scale;
    if (!camera.shows(pixel, radius)) return;
    traceArea(pen, camera, area);
    paintArea(pen, (world.firings.get(trigger)?.frame ?? Infinity) <= world.frame);
    if (radius < LEAST_LABELLED_AREA_PIXELS) return;
    labeller.write(
      [name, firingText(world, trigger)].filter(Boolean).join(" · "),
      [pixel[0], pixel[1] - 14],
      "trigger",
    );
  });
}

/** @param {World} world */
export function addTriggersToLegend(world) {
  if (!world.data.triggers.some((trigger) => trigger.area !== undefined)) return;
  for (const fired of world.firings.size > 0 ? [false, true] : [false]) {
    addToLegend(fired ? "fired" : "trigger", (pen) => {
      pen.arc(9, 9, 7, 0, TURN);
      paintArea(pen, fired);
    });
  }
}
