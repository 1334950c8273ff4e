// A replay's teleports, in the order of their frames.
import { lastAtMost, unpack } from "./packed.js";

export class Teleports {
  /** @param {TeleportsData} data @param {number} quantum */
  constructor(data, quantum) {
    const rows = unpack(data.rows);
    const [fromX, fromY, fromZ, toX, toY] = [data.from_x, data.from_y, data.from_z, data.to_x, data.to_y].map((list) =>
      unpack(list, quantum),
    );
    this.frames = unpack(data.frames);
    /** @type {Jump[]} */
    this.all = this.frames.map((frame, at) => ({
      frame,
      row: rows[at],
      from: [fromX[at], fromY[at], fromZ[at]],
      to: [toX[at], toY[at]],
    }));
  }

  /** @param {number} first @param {number} last @returns {Jump[]} */
  between(first, last) {
    return this.all.slice(lastAtMost(this.frames, first - 1) + 1, lastAtMost(this.frames, last) + 1);
  }
}
