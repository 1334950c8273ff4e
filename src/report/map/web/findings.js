// The list of findings. One at a time is open, with its reason, its fix and its entities.
import { byId, make, makeButton } from "./dom.js";
import { amount, counted } from "./words.js";
/** @import { MapView } from "./view.js" */

const MOST_NAMED = 40;

/** @param {Finding} finding @returns {string[]} */
export function idsNamedBy(finding) {
  return finding.members ?? (finding.entity === null ? [] : [finding.entity]);
}

export class FindingList {
  /**
   * `arrive` goes to a finding's moment, or stands at its place.
   * @param {MapView} view @param {(finding: Finding) => string} timeOf @param {(index: number) => void} arrive
   */
  constructor(view, timeOf, arrive) {
    const { findings, finding_total: total, tally } = view.world.data;
    this.view = view;
    this.arrive = arrive;
    this.opened = -1;
    this.items = findings.map((finding, index) => this.item(finding, index, timeOf(finding)));
    byId("tally").textContent = tally;
    byId("findings").append(...this.items);
    if (total > findings.length)
      byId("findings").append(
        make("li", "aside-note", `${counted(total - findings.length, "more finding")}: see --format json.`),
      );
    view.closers.push(() => this.open(-1));
    view.address.parts.push({
      read: (fields) => this.open(Number(fields.get("finding")) - 1),
      write: () => /** @type {AddressFields} */ (this.opened < 0 ? {} : { finding: String(this.opened + 1) }),
    });
  }

  /** @param {Finding} finding @param {number} index @param {string} moment @returns {HTMLElement} */
  item(finding, index, moment) {
    const name = make("span", "", make("b", finding.severity, `${finding.severity} `), make("b", "", finding.rule));
    const toggle = () => (this.opened === index ? this.close() : this.visit(index));
    const button = makeButton("entry", toggle, make("span", "head", name, make("span", "aside", moment)));
    const message = make("p", "message", finding.message);
    button.setAttribute("aria-expanded", "false");
    message.onclick = () => {
      if (this.opened !== index && getSelection()?.isCollapsed) this.visit(index);
    };
    return make("li", "finding", button, message);
  }

  /** @param {Finding} finding @returns {HTMLElement} */
  body(finding) {
    const { view } = this;
    const ids = idsNamedBy(finding);
    const names = ids.slice(0, MOST_NAMED).map((id) => {
      const subject = view.world.subjectWithId(id);
      return subject ? makeButton("link", () => view.visit(subject), view.world.label(subject)) : make("span", "", id);
    });
    if (ids.length > MOST_NAMED) names.push(make("span", "", `and ${amount(ids.length - MOST_NAMED)} more`));
    /** @type {(label: string, className: string, children: (Node | string)[]) => HTMLElement[]} */
    const part = (label, className, children) =>
      children.length > 0 ? [make("p", className, make("b", "", label), " ", ...children)] : [];
    return make(
      "div",
      "more",
      ...part("Why it matters:", "why", [view.world.data.rules[finding.rule]]),
      ...part("Fix:", "fix", finding.help === null ? [] : [finding.help]),
      ...part("It concerns:", "names", names),
      make("p", "aside", [finding.file, finding.line].filter((each) => each !== null).join(":")),
      makeButton("dismiss", () => this.close(), "Close"),
    );
  }

  /**
   * Unfolds a finding and marks what it names. Any other number folds them all.
   * @param {number} index
   */
  open(index) {
    const { view } = this;
    const finding = view.world.data.findings[index];
    this.opened = finding === undefined ? -1 : index;
    this.items.forEach((item, at) => {
      item.querySelector(".more")?.remove();
      item.firstElementChild?.setAttribute("aria-expanded", String(at === this.opened));
    });
    if (finding !== undefined) this.items[index].append(this.body(finding));
    view.mark(finding === undefined ? [] : view.world.subjectsWithIds(idsNamedBy(finding)));
  }

  close() {
    const item = this.items[this.opened];
    const hadFocus = item.querySelector(".dismiss:focus-visible") !== null;
    this.open(-1);
    this.view.choose(null);
    if (hadFocus) item.querySelector("button")?.focus();
  }

  /** @param {number} index */
  visit(index) {
    const { view } = this;
    const { world } = view;
    const { position } = world.data.findings[index];
    this.arrive(index);
    this.open(index);
    view.choose(view.marked.length === 1 ? view.marked[0] : null);
    /** @type {Point[]} */
    const places = position ? [[position[0], position[1]]] : view.markedRows().map((row) => world.place(row));
    if (places.length > 0) {
      /** @type {(player: Player) => number} */
      const gap = ({ x, y }) => Math.hypot(x - places[0][0], y - places[0][1]);
      const witnesses = position ? [...world.players].sort((a, b) => gap(a) - gap(b)).slice(0, 1) : [];
      view.showAround([...places, ...witnesses.map(({ x, y }) => /** @type {Point} */ ([x, y]))]);
    }
    this.items[index].scrollIntoView({ block: "nearest" });
  }
}
