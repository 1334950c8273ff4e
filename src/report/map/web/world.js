// The mission on the frame that the page shows: its entities, groups, lines and players.
import { CHANNEL, STATE, StateHistory } from "./history.js";
import { unpack } from "./packed.js";
import { Teleports } from "./teleports.js";
import { TOPIC, unpackExplanations } from "./explanations.js";

/** Entities or groups, by row. */
export class Items {
  /** @param {ItemsData} data @param {PageData} page */
  constructor(data, { words, quantum }) {
    /** @param {PackedList} list @returns {(string | undefined)[]} */
    const labels = (list) => unpack(list).map((number) => (number < 0 ? undefined : words[number]));
    this.ids = data.id;
    this.names = labels(data.name);
    this.classes = labels(data.class);
    this.layers = labels(data.layer);
    this.sides = labels(data.side);
    this.dynamic = unpack(data.dynamic);
    this.hasPolicy = unpack(data.has_policy);
    /** @type {Map<number, Point3>} */
    this.anchors = new Map();
    const numbers = unpack(data.anchors);
    for (let at = 0; at < numbers.length; at += 4)
      this.anchors.set(numbers[at], [numbers[at + 1] * quantum, numbers[at + 2] * quantum, numbers[at + 3] * quantum]);
  }

  /** @param {number} row @returns {string | undefined} */
  label(row) {
    const [id, name] = [this.ids[row], this.names[row]];
    return name === undefined || name === id ? id : `${name} (${id})`;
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

/** @param {Explanation} activation @returns {number} */
function stateByActivation({ reason, value }) {
  if (reason === "NONE") return STATE.absent;
  if (reason === "PLAYED") return STATE.player;
  return value === 1 ? STATE.awake : STATE.frozen;
}

export class World {
  /** @param {PageData} data @param {HistoryData} history */
  constructor(data, history) {
    const starts = unpack(data.entities.starts, data.quantum);
    this.data = data;
    this.count = data.entities.id.length;
    this.entities = new Items(data.entities, data);
    this.groups = new Items(data.groups, data);
    this.history = new StateHistory(history);
    this.xs = starts.slice(0, this.count);
    this.ys = starts.slice(this.count, 2 * this.count);
    this.zs = starts.slice(2 * this.count);
    this.starts = starts;
    this.explanations = data.replay ? unpackExplanations(data.replay.explanations) : [];
    this.states = this.explanations.map(stateByActivation);
    this.teleports = data.replay && new Teleports(data.replay.teleports, data.quantum);
    /** Each group's members on one frame. @type {{frame: number, rows: number[][]}} */
    this.membership = { frame: -1, rows: [] };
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

  /** @param {number} row @returns {number} a STATE */
  state(row) {
    if (this.data.replay === undefined) return this.now(row, CHANNEL.state);
    return this.states[this.now(row, CHANNEL.explanations + TOPIC.activation)];
  }

  /**
   * Only in a replay.
   * @param {number} row @param {number} topic @returns {Explanation}
   */
  explanation(row, topic) {
    return this.explanations[this.now(row, CHANNEL.explanations + topic)];
  }

  /** @param {number} row of one that is awake @returns {number} its microseconds in the mean frame at this rate */
  costOf(row) {
    const interval = this.data.replay ? Math.max(1, this.explanation(row, TOPIC.thinking).value) : 1;
    return this.now(row, CHANNEL.cost) / 1000 / interval;
  }

  /** @param {number} number of a band among all policies' @returns {string} */
  bandName(number) {
    const { policies, bands_per_policy: most } = this.data;
    const policy = policies[Math.floor(number / most)];
    const name = policy.bands[number % most].id;
    return policies.length > 1 ? `${name} (${policy.id})` : name;
  }

  /** @param {Player} player @param {number} policy @returns {number} */
  scaleOf(player, policy) {
    const byMount = this.data.replay?.mount_scales[policy][player.mount] ?? 1;
    return byMount * (this.data.policies[policy].zoomed ? player.zoom : 1);
  }

  /** @param {number} row @returns {Point3} */
  point(row) {
    return [this.xs[row], this.ys[row], this.zs[row]];
  }

  /** @param {number} row @returns {Point3} */
  start(row) {
    return [this.starts[row], this.starts[this.count + row], this.starts[2 * this.count + row]];
  }

  /** @param {number} row @returns {Point} */
  place(row) {
    return [this.xs[row], this.ys[row]];
  }

  /** @param {(row: number) => boolean} test @returns {number[]} the rows of present entities that pass */
  select(test) {
    const rows = [];
    for (let row = 0; row < this.count; row++) {
      if (test(row) && this.state(row) !== STATE.absent) rows.push(row);
    }
    return rows;
  }

  /** @param {number} group @returns {number[]} the absent too */
  membersOf(group) {
    if (this.membership.frame !== this.frame) {
      this.membership = { frame: this.frame, rows: this.groups.ids.map(() => []) };
      for (let row = 0; row < this.count; row++) this.membership.rows[this.now(row, CHANNEL.group)]?.push(row);
    }
    return this.membership.rows[group];
  }

  /** @param {Subject} subject @returns {number[]} */
  rowsOf(subject) {
    return "row" in subject ? [subject.row] : this.membersOf(subject.group);
  }

  /** @param {Subject} subject @returns {string} */
  idOf(subject) {
    return "row" in subject ? this.entities.ids[subject.row] : this.groups.ids[subject.group];
  }

  /**
   * A bare number, as Arma's editor gives, comes with a class to know it by.
   * @param {Subject} subject @returns {string}
   */
  label(subject) {
    const text = "row" in subject ? this.entities.label(subject.row) : `group ${this.groups.label(subject.group)}`;
    const className = /^(group )?\d+$/.test(text ?? "") ? this.entities.classes[this.rowsOf(subject)[0]] : undefined;
    return className === undefined ? (text ?? "") : `${text} (${className})`;
  }

  /** @param {string} id @returns {Subject | null} an entity, else a group */
  subjectWithId(id) {
    const [row, group] = [this.entities, this.groups].map(({ ids }) => ids.indexOf(id));
    if (row >= 0) return { row };
    return group >= 0 ? { group } : null;
  }

  /** @param {string[]} ids @returns {Subject[]} */
  subjectsWithIds(ids) {
    return ids.flatMap((id) => this.subjectWithId(id) ?? []);
  }
}
