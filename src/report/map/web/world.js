// The mission on the frame that the page shows: its entities, groups, lines and players.
import { CHANNEL, STATE, StateHistory } from "./history.js";
import { unpack } from "./packed.js";

/** Entities or groups, by row. */
class Items {
  /** @param {ItemsData} data @param {string[]} words */
  constructor(data, words) {
    /** @param {PackedList} list @returns {(string | undefined)[]} */
    const labels = (list) => unpack(list).map((number) => (number < 0 ? undefined : words[number]));
    this.ids = data.id;
    this.names = labels(data.name);
    this.classes = labels(data.class);
    this.layers = labels(data.layer);
    this.sides = labels(data.side);
    this.dynamic = unpack(data.dynamic);
  }
}

/** @param {PageData} data @returns {{owner: number, points: Point[]}[]} */
function unpackLines(data) {
  const numbers = unpack(data.ground.lines);
  const lines = [];
  for (let at = 0; at < numbers.length;) {
    const owner = numbers[at++];
    /** @type {() => Point} */
    const readPoint = () => [numbers[at++] * data.quantum, numbers[at++] * data.quantum];
    lines.push({ owner, points: Array.from({ length: numbers[at++] }, readPoint) });
  }
  return lines;
}

export class World {
  /** @param {PageData} data @param {HistoryData} history */
  constructor(data, history) {
    const starts = unpack(data.entities.starts, data.quantum);
    this.data = data;
    this.count = data.entities.id.length;
    this.entities = new Items(data.entities, data.words);
    this.groups = new Items(data.groups, data.words);
    this.history = new StateHistory(history);
    this.xs = starts.slice(0, this.count);
    this.ys = starts.slice(this.count);
    /** Routes and links. The owner is an entity's row, `count` + a group's, or -1 for a link. */
    this.lines = unpackLines(data);
    this.firings = new Map(data.replay?.firings.map((firing) => [firing.trigger, firing]));
    this.frame = 0;
    /** @type {Player[]} */
    this.players = [];
  }

  /** @param {number} row @param {number} channel @returns {number} */
  now(row, channel) {
    return this.history.at(row, channel, this.frame);
  }

  /** @param {number} value of the band's channel @returns {string | undefined} */
  bandName(value) {
    const { policies, bands_per_policy: most } = this.data;
    const policy = policies[Math.floor((value - 1) / most)];
    const name = policy?.bands[(value - 1) % most].id;
    return policy !== undefined && policies.length > 1 ? `${name} (${policy.id})` : name;
  }

  /** @param {number} row @returns {Point} */
  place(row) {
    return [this.xs[row], this.ys[row]];
  }

  /** @param {(row: number) => boolean} test @returns {number[]} the rows of present entities that pass */
  select(test) {
    const rows = [];
    for (let row = 0; row < this.count; row++) {
      if (test(row) && this.now(row, CHANNEL.state) !== STATE.absent) rows.push(row);
    }
    return rows;
  }

  /** @param {string[]} ids of entities or groups @returns {number[]} */
  named(ids) {
    const wanted = new Set(ids);
    return this.select(
      (row) => wanted.has(this.entities.ids[row]) || wanted.has(this.groups.ids[this.now(row, CHANNEL.group)]),
    );
  }

  /**
   * An entity with this very id, even an absent one; else all whose labels hold the text.
   * @param {string} text @returns {number[]}
   */
  search(text) {
    const exact = this.entities.ids.indexOf(text);
    if (exact >= 0) return [exact];
    const part = text.trim().toLowerCase();
    /** @type {(items: Items, row: number) => boolean} */
    const holds = (items, row) =>
      [items.ids, items.names, items.classes, items.layers].some((labels) => labels[row]?.toLowerCase().includes(part));
    return this.select((row) => holds(this.entities, row) || holds(this.groups, this.now(row, CHANNEL.group)));
  }
}
