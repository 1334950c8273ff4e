// The text around the map: totals, findings, assumptions, and the buttons that pick a measure.
import { byId, make, pressOnly } from "./dom.js";
import { MEASURES, amount, counted } from "./words.js";
/** @import { MapView } from "./view.js" */

/**
 * Costs are in microseconds.
 * @param {PageData} data @param {string} subtitle @param {Record<string, number>} costs @param {number} unoptimized
 */
export function showHeader(data, subtitle, costs, unoptimized) {
  const budget = data.budget.cost_us;
  /** @type {(label: string, cost: number, over: boolean) => void} */
  const add = (label, cost, over) =>
    byId("totals").append(
      make("div", "", make("dt", "", label), make("dd", over ? "over" : "", MEASURES.cost_us.text(cost))),
    );
  document.title = `${data.title} · lodlint`;
  byId("title").textContent = data.title;
  byId("subtitle").textContent = `${subtitle} ${data.cost_basis}.`;
  for (const [label, cost] of Object.entries(costs)) add(label, cost, cost > (budget ?? Infinity));
  if (budget !== null) add("Budget", budget, false);
  add("Unoptimised", unoptimized, false);
}

/** @param {PageData} data @param {string[]} remarks on how exact this map is */
export function showAssumptions(data, remarks) {
  const { entities, ground } = data;
  const limits = [
    entities.id.length < entities.total
      ? `The map draws ${amount(entities.id.length)} of ${amount(entities.total)} entities; the figures count all.`
      : "",
    data.triggers.length < data.trigger_total
      ? `The map has the first ${amount(data.triggers.length)} of ${amount(data.trigger_total)} triggers.`
      : "",
    ground.left_out > 0 ? `${amount(ground.left_out)} routes, links and locations are not drawn.` : "",
  ];
  const height = data.height_counts
    ? ["Distances count height, which the map does not show: something inside a ring may be out of reach."]
    : [];
  byId("precision").textContent = [...remarks, ...limits].join(" ").trim();
  byId("assumptions").append(...[...data.assumptions, ...height].map((text) => make("li", "", text)));
}

/**
 * A list of buttons of which one is pressed.
 * @param {string} id @param {Node[][]} entries @param {(index: number) => void} choose @returns {HTMLElement[]}
 */
export function showEntries(id, entries, choose) {
  const buttons = entries.map((children) => make("button", "entry", ...children));
  buttons.forEach((button, index) => {
    button.onclick = () => {
      pressOnly(buttons, index);
      choose(index);
    };
    byId(id).append(make("li", "", button));
  });
  pressOnly(buttons, -1);
  return buttons;
}

/** @param {Finding} finding @param {string} moment @returns {Node[]} */
function findingEntry(finding, moment) {
  const name = make("span", "", make("b", finding.severity, `${finding.severity} `), make("b", "", finding.rule));
  const source = [finding.file, finding.line].filter((part) => part !== null).join(":");
  return [
    make("span", "head", name, make("span", "aside", moment)),
    make("span", "message", finding.message),
    ...(finding.help === null ? [] : [make("span", "more", make("b", "", "Fix: "), finding.help)]),
    make("span", "more aside", source),
  ];
}

/**
 * Marks what a finding names, and moves the map there.
 * @param {MapView} view @param {Finding} finding
 */
function visitFinding(view, finding) {
  const { world } = view;
  const named = finding.members ?? (finding.entity === null ? [] : [finding.entity]);
  const rows = world.named(named);
  view.mark(rows, rows.length === 1);
  if (finding.position !== undefined) {
    /** @type {Point} */
    const place = [finding.position[0], finding.position[1]];
    /** @type {(other: Point) => number} */
    const gap = ([x, y]) => Math.hypot(x - place[0], y - place[1]);
    const witnesses = finding.frame === undefined ? [] : world.players.map(({ x, y }) => /** @type {Point} */ ([x, y]));
    view.showAround([place, ...witnesses.sort((a, b) => gap(a) - gap(b)).slice(0, 1)]);
  } else if (rows.length > 0) {
    view.showAround(rows.map((row) => world.place(row)));
  }
}

/** @param {MapView} view @param {{timeOf(frame: number): string, jump(frame: number): void}} [replay] */
export function showFindings(view, replay) {
  const { findings, finding_total: total, tally } = view.world.data;
  const entries = findings.map((finding) =>
    findingEntry(finding, replay && finding.frame !== undefined ? replay.timeOf(finding.frame) : ""),
  );
  byId("tally").textContent = tally;
  showEntries("findings", entries, (index) => {
    const finding = findings[index];
    if (finding.frame !== undefined) replay?.jump(finding.frame);
    visitFinding(view, finding);
  });
  if (total > findings.length)
    byId("findings").append(
      make("li", "aside-note", `${counted(total - findings.length, "more finding")}: see --format json.`),
    );
}

/**
 * @template {Measure} M
 * @param {PageData} data @param {M[]} measures @param {(measure: M) => void} choose
 * @returns {(valueOf: (measure: M) => number) => void} shows each one's figure on its button
 */
export function showMeasures(data, measures, choose) {
  const figures = measures.map(() => make("b", ""));
  const buttons = measures.map((measure, index) => make("button", "", MEASURES[measure].label, figures[index]));
  buttons.forEach((button, index) => {
    figures[index].id = `figure-${measures[index]}`;
    button.onclick = () => {
      pressOnly(buttons, index);
      choose(measures[index]);
    };
  });
  byId("measures").append(...buttons);
  pressOnly(buttons, 0);
  return (valueOf) =>
    measures.forEach((measure, index) => {
      const figure = figures[index];
      figure.textContent = MEASURES[measure].text(valueOf(measure));
      figure.className = valueOf(measure) > (data.budget[measure] ?? Infinity) ? "over" : "";
      // A button never shrinks, so the row holds still during play.
      figure.style.minWidth = `${Math.max(parseFloat(figure.style.minWidth) || 0, figure.textContent.length)}ch`;
    });
}
