// What an entity or a player is on a frame, from the first values and changes of history.c.
import { lastAtMost, startsOfKeys, unpack } from "./packed.js";

export const CHANNEL = { state: 0, kind: 1, group: 2, rides: 3, mode: 4, load: 5, level: 6, owner: 7, band: 8 };
export const STATE = { absent: 0, frozen: 1, awake: 2, player: 3, playerWithHeading: 4 };
export const KIND = { character: 0, vehicle: 1, emptyVehicle: 2, prop: 3 };
const CHANNEL_COUNT = Object.keys(CHANNEL).length;

export class StateHistory {
  /** @param {HistoryData} data */
  constructor(data) {
    this.rows = data.rows;
    this.first = unpack(data.first);
    this.frames = unpack(data.frames);
    this.values = unpack(data.values);
    this.starts = startsOfKeys(unpack(data.keys), data.rows * CHANNEL_COUNT);
  }

  /** @param {number} row @param {number} channel @param {number} frame @returns {number} */
  at(row, channel, frame) {
    const key = row * CHANNEL_COUNT + channel;
    const change = lastAtMost(this.frames, frame, this.starts[key], this.starts[key + 1]);
    return change >= this.starts[key] ? this.values[change] : this.first[channel * this.rows + row];
  }
}
