// What a card says about an entity on the current frame.
import { CHANNEL, STATE } from "./history.js";
import { KIND_NAMES } from "./symbols.js";
import { placeText } from "./words.js";
/** @import { World } from "./world.js" */

/** Indexed as the enums of sim.h and schedule.h are. */
const STATE_NAMES = ["absent", "frozen", "awake", "played"];
const MODE_NAMES = [null, "full", "simplified"];
const LOAD_NAMES = [null, "unloaded", "coarse", "full"];
const LEVEL_HIDDEN = -2;

/** @param {World} world @param {number} row @returns {Line[]} */
function linesOfFrame(world, row) {
  const { entities, groups } = world;
  const group = world.now(row, CHANNEL.group);
  const level = world.now(row, CHANNEL.level);
  const machines = world.data.replay?.machines ?? [];
  const owner = world.now(row, CHANNEL.owner);
  return [
    ["Kind", KIND_NAMES[world.now(row, CHANNEL.kind)]],
    ["Group", groups.names[group] ? `${groups.names[group]} (${groups.ids[group]})` : groups.ids[group]],
    ["Side", entities.sides[row] ?? groups.sides[group]],
    ["Flagged in the file", (group >= 0 ? groups.dynamic[group] : entities.dynamic[row]) ? "yes" : "no"],
    ["Rides", entities.ids[world.now(row, CHANNEL.rides)]],
    ["Schedule", MODE_NAMES[world.now(row, CHANNEL.mode)]],
    ["Mesh", LOAD_NAMES[world.now(row, CHANNEL.load)]],
    ["Level", level === LEVEL_HIDDEN ? "hidden" : level >= 0 ? String(level) : null],
    ["Owner", owner > 0 ? machines[owner] : null],
    ["Place", placeText(world.place(row))],
  ];
}

/** @param {World} world @param {number} row @param {Line} last @returns {Card} */
export function describeEntity(world, row, last) {
  const { entities } = world;
  const state = world.now(row, CHANNEL.state);
  /** @type {Line[]} */
  const labels = [
    ["State", STATE_NAMES[state]],
    ["Band", world.bandName(world.now(row, CHANNEL.band))],
    ["Editor name", entities.names[row]],
    ["Class", entities.classes[row]],
    ["Layer", entities.layers[row]],
  ];
  return {
    title: entities.ids[row],
    lines: [...labels, ...(state === STATE.absent ? [] : linesOfFrame(world, row)), last],
  };
}
