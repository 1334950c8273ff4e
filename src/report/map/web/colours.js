// What the entities' colours show. Whichever it is, awake stays solid and frozen hollow.
import { byId, make, typedById } from "./dom.js";
import { CHANNEL, KIND, STATE } from "./history.js";
import { addToLegend, paintSymbols, traceSymbol } from "./symbols.js";
import { NO_VALUE, RULER, TOPIC } from "./explanations.js";
/** @import { World } from "./world.js" */

const APART_INKS = ["apart-1", "apart-2", "apart-3", "apart-4", "apart-5", "apart-6", "apart-7"];
const RISING_INKS = ["rising-1", "rising-2", "rising-3", "rising-4", "rising-5"];
const LEVEL_HIDDEN = -2;
/** Each starts a range of intervals. */
const INTERVAL_STEPS = [1, 2, 4, 8, 16];

/** @param {number} interval @returns {Shade} */
function intervalShade(interval) {
  const step = INTERVAL_STEPS.filter((first) => first <= interval).length - 1;
  const [first, next] = INTERVAL_STEPS.slice(step);
  const range = next === undefined ? `${first} or more` : `${first} to ${next - 1}`;
  return { order: step, label: step === 0 ? "thinks every frame" : `every ${range}`, ink: RISING_INKS[step] };
}

/** @param {number} level @returns {Shade} */
function levelShade(level) {
  const last = RISING_INKS.length - 1;
  if (level === LEVEL_HIDDEN) return { order: Infinity, label: "hidden", ink: "apart-4" };
  const step = Math.min(level, last);
  return { order: step, label: step < last ? `level ${step}` : `level ${last} or more`, ink: RISING_INKS[step] };
}

/**
 * The shade of each explanation on a topic.
 * @param {World} world @param {number} topic @returns {(Shade | undefined)[]}
 */
function shadesOf(world, topic) {
  /** @type {(explanation: Explanation) => boolean} */
  const counts = (explanation) => explanation.topic === topic && explanation.value !== NO_VALUE;
  const values = [...new Set(world.explanations.filter(counts).map(({ value }) => value))].sort((a, b) => a - b);
  const ranks = new Map(values.map((value, rank) => [value, rank]));
  const most = values.length > APART_INKS.length ? APART_INKS.length - 1 : APART_INKS.length;
  return world.explanations.map((explanation) => {
    if (!counts(explanation)) return undefined;
    if (topic === TOPIC.thinking) return intervalShade(explanation.value);
    if (topic === TOPIC.level) return levelShade(explanation.value);
    const order = Math.min(topic === TOPIC.mode ? explanation.value - 1 : (ranks.get(explanation.value) ?? 0), most);
    const label = topic === TOPIC.band ? world.bandName(explanation.value) : explanation.phrase;
    return { order, label: order < most ? label : "others", ink: APART_INKS[order] };
  });
}

class Colouring {
  /** @param {World} world @param {string} name @param {string} label @param {number} [topic] */
  constructor(world, name, label, topic) {
    this.world = world;
    this.name = name;
    this.label = label;
    this.topic = topic;
    const isShed = topic === TOPIC.thinking && world.data.replay?.history.has_shed;
    this.shades = topic === undefined || isShed ? [] : shadesOf(world, topic);
    const distinct = new Map(this.shades.flatMap((shade) => (shade ? [[shade.order, shade]] : [])));
    this.key = [...distinct.values()].sort((a, b) => a.order - b.order);
  }

  /** @param {number} row @returns {string} */
  inkOf(row) {
    const { world, topic } = this;
    if (topic === undefined) return world.state(row) === STATE.awake ? "awake" : "frozen";
    return this.shades[world.now(row, CHANNEL.explanations + topic)]?.ink ?? "unshaded";
  }

  showKey() {
    /** @type {(label: string, awake: boolean, colour?: string) => void} */
    const add = (label, awake, colour) =>
      addToLegend(
        label,
        (pen) => {
          traceSymbol(pen, KIND.character, [9, 9], 1.25);
          paintSymbols(pen, KIND.character, awake, colour);
        },
        "shades",
      );
    byId("shades").replaceChildren();
    for (const { label, ink } of this.key) add(label, true, ink);
    add(this.topic === undefined ? "awake" : "does not apply", true, this.topic === undefined ? "awake" : "unshaded");
    add("frozen", false, this.topic === undefined ? "frozen" : "unshaded");
  }
}

export class Colours {
  /** @param {World} world @param {() => void} redraw */
  constructor(world, redraw) {
    this.all = [
      new Colouring(world, "awake", "Awake or frozen"),
      new Colouring(world, "band", "Band", TOPIC.band),
      new Colouring(world, "thinking", "Think rate", TOPIC.thinking),
      new Colouring(world, "mode", "Schedule mode", TOPIC.mode),
      new Colouring(world, "level", "Level of detail", TOPIC.level),
      new Colouring(world, "owner", "Owner", TOPIC.owner),
    ];
    this.select = typedById("colours", HTMLSelectElement);
    for (const { name, label, topic, key } of this.all) {
      const disabled = topic !== undefined && key.length === 0;
      this.select.append(Object.assign(make("option", "", label), { value: name, disabled }));
    }
    this.usual = this.mostTelling(world);
    this.chosen = this.usual;
    this.choose(null);
    this.select.onchange = () => {
      this.choose(this.select.value);
      redraw();
    };
  }

  /**
   * A town's NPCs differ by their mode, and AI that never freeze by their band or their thinking.
   * @param {World} world @returns {Colouring}
   */
  mostTelling({ explanations }) {
    const freezes = explanations.some(({ ruler }) => ruler === RULER.waker);
    const telling = (freezes ? ["mode"] : ["mode", "band", "thinking"]).flatMap((name) =>
      this.all.filter((colouring) => colouring.name === name && colouring.key.length > 1),
    );
    return telling[0] ?? this.all[0];
  }

  /** @param {string | null} name */
  choose(name) {
    this.chosen = this.all.find((each) => each.name === name && each.key.length > 0) ?? this.usual;
    if (name === this.all[0].name) this.chosen = this.all[0];
    this.select.value = this.chosen.name;
    this.chosen.showKey();
  }
}
