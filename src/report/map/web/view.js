// The map: what is chosen on it, and the order in which its layers are drawn.
import { Address } from "./address.js";
import { Camera } from "./camera.js";
import { Colours } from "./colours.js";
import { cardOf, describeEntity } from "./details.js";
import { byId, showCard, showNodes, typedById } from "./dom.js";
import { drawEntities, drawMarks, entitiesAt, labelThinkRates } from "./entities.js";
import { drawGrid, drawLines, drawLocations } from "./ground.js";
import { CHANNEL } from "./history.js";
import { Labeller, freshPen } from "./ink.js";
import { drawPlayers, drawSurroundings } from "./players.js";
import { drawTriggers } from "./triggers.js";
import { TOPIC } from "./explanations.js";
import { amount, distanceText, placeText, roundBelow } from "./words.js";
/** @import { World } from "./world.js" */

const MOST_SCALE_PIXELS = 160;
const LEAST_SPAN_METERS = 20;
const LEAST_FREE_PART = 0.3;
const TIP_GAP_PIXELS = 14;

export class MapView {
  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.canvas = typedById("map", HTMLCanvasElement);
    this.camera = new Camera(world.data.meters_per_unit);
    /** @type {Layers} */
    this.layers = { under: () => undefined };
    /** What "fit" shows. @type {Point[]} */
    this.extent = [
      ...world.xs.map((_, row) => world.place(row)),
      ...world.lines.flatMap((line) => line.points),
      ...world.data.ground.locations.map(([, x, y]) => /** @type {Point} */ ([x, y])),
      ...world.data.triggers.flatMap(({ area }) => (area ? [/** @type {Point} */ ([area.x, area.y])] : [])),
    ];
    /** What has a card. @type {Subject | null} */
    this.chosen = null;
    /** What else has a halo. @type {Subject[]} */
    this.marked = [];
    this.colours = new Colours(world, () => this.refresh());
    this.address = new Address();
    /** Each brings a list up to date with the frame and the choice. @type {(() => void)[]} */
    this.followers = [];
    /** What Escape does. @type {(() => void)[]} */
    this.closers = [() => this.choose(null)];
    /** Goes to a frame of a replay. @type {(frame: number) => void} */
    this.reach = () => undefined;
    /** @type {Point | null} */
    this.pointer = null;
    this.following = false;
    this.waiting = false;
    new ResizeObserver(() => this.refresh()).observe(this.canvas);
  }

  /** @param {Point[]} places @param {number} [leastSpan] */
  show(places, leastSpan = 0) {
    this.measure();
    this.follow(false);
    this.camera.fit(places, Math.max(leastSpan, LEAST_SPAN_METERS / this.world.data.meters_per_unit));
  }

  /**
   * Shows places with their surroundings, as far as the nearest AI would wake.
   * @param {Point[]} places
   */
  showAround(places) {
    const reach = this.world.data.ground.rings[0]?.radius ?? this.world.data.policies[0]?.bands.at(-2)?.within ?? 0;
    if (this.isStacked() && this.address.isOpen) byId("stage").scrollIntoView({ block: "nearest" });
    this.show(this.extent);
    this.show(places, Math.min(2.4 * reach, this.camera.height / this.camera.scale / 2));
    this.camera.zoom(Math.max(LEAST_FREE_PART, 1 - this.coveredPixels() / this.camera.width));
    this.camera.pan(-this.coveredPixels() / 2, 0);
  }

  /** @returns {number} how much of the map's left the card covers */
  coveredPixels() {
    return this.isStacked() ? 0 : byId("details").offsetWidth;
  }

  /** @returns {Point} of the part that is not covered */
  middle() {
    return [(this.camera.width + this.coveredPixels()) / 2, this.camera.height / 2];
  }

  /** @param {boolean} following */
  follow(following) {
    this.following = following;
    byId("follow").setAttribute("aria-pressed", String(following));
    this.refresh();
  }

  /** @param {Subject[]} subjects */
  mark(subjects) {
    this.marked = subjects;
    this.refresh();
  }

  /** @param {Subject | null} subject */
  choose(subject) {
    if (subject === null || !this.hasChosen(subject)) byId("details").scrollTop = 0;
    this.chosen = subject;
    this.refresh();
  }

  /** @param {Subject} subject @returns {boolean} */
  hasChosen(subject) {
    return JSON.stringify(subject) === JSON.stringify(this.chosen);
  }

  /**
   * Chooses it, and moves the map there.
   * @param {Subject} subject
   */
  visit(subject) {
    const places = this.world.rowsOf(subject).map((row) => this.world.place(row));
    this.choose(subject);
    if (places.length > 0) this.showAround(places);
  }

  /** @returns {number[]} */
  markedRows() {
    return [...this.marked, ...(this.chosen ? [this.chosen] : [])].flatMap((subject) => this.world.rowsOf(subject));
  }

  /** @returns {boolean} whether the lists are under the map, as in a narrow window */
  isStacked() {
    return getComputedStyle(byId("details")).position === "static";
  }

  /** @returns {AddressPart} */
  addressPart() {
    const { world, colours } = this;
    return {
      read: (fields) => {
        const row = world.entities.ids.indexOf(fields.get("entity") ?? "");
        const group = world.groups.ids.indexOf(fields.get("group") ?? "");
        colours.choose(fields.get("colour"));
        if (row >= 0 || group >= 0) this.visit(row >= 0 ? { row } : { group });
        else this.choose(null);
      },
      write: () => ({
        ...(this.chosen && { ["row" in this.chosen ? "entity" : "group"]: world.idOf(this.chosen) }),
        ...(colours.chosen !== colours.usual && { colour: colours.chosen.name }),
      }),
    };
  }

  /** Updates the cards now, and the rest when the browser is ready for it. */
  refresh() {
    byId("details").hidden = this.chosen === null;
    if (this.chosen !== null) showNodes(byId("details"), cardOf(this, this.chosen));
    this.showTip();
    this.address.update();
    if (this.waiting) return;
    this.waiting = true;
    requestAnimationFrame(() => {
      this.waiting = false;
      this.draw();
      for (const follow of this.followers) follow();
    });
  }

  showTip() {
    const { camera, pointer, world } = this;
    const tip = byId("tip");
    byId("pointer").textContent = pointer && placeText(camera.toWorld(pointer));
    if (pointer === null) return showCard(tip, null);
    const [row, ...others] = entitiesAt(camera, world, pointer);
    const more = others.length > 0 ? `${amount(others.length)} more; click to step through` : null;
    showCard(
      tip,
      row !== undefined
        ? describeEntity(world, row, ["Also here", more])
        : (this.layers.describePlace?.(camera.toWorld(pointer)) ?? null),
    );
    /** @type {(at: number, size: number, room: number) => string} */
    const beside = (at, size, room) =>
      `${Math.max(0, at + TIP_GAP_PIXELS + size > room ? at - TIP_GAP_PIXELS - size : at + TIP_GAP_PIXELS)}px`;
    tip.style.left = beside(pointer[0], tip.offsetWidth, camera.width);
    tip.style.top = beside(pointer[1], tip.offsetHeight, camera.height);
  }

  measure() {
    this.camera.width = this.canvas.clientWidth;
    this.camera.height = this.canvas.clientHeight;
  }

  /** @returns {number} the scale's length, which is also the grid's step */
  showScale() {
    const step = roundBelow(MOST_SCALE_PIXELS / this.camera.scale);
    byId("scale").textContent = distanceText(this.world.data, step);
    byId("scale").style.width = `${step * this.camera.scale}px`;
    return step;
  }

  draw() {
    const { camera, world } = this;
    const marked = this.markedRows();
    const colouring = this.colours.chosen;
    this.measure();
    if (this.following && world.players.length > 0) {
      [camera.x, camera.y] = [world.players[0].x, world.players[0].y];
      camera.pan(-this.coveredPixels() / 2, 0);
    }
    const pen = freshPen(this.canvas);
    const labeller = new Labeller(pen);
    const groups = marked.map((row) => world.now(row, CHANNEL.group)).filter((group) => group >= 0);
    drawGrid(pen, camera, this.showScale());
    this.layers.under(pen);
    drawTriggers(pen, camera, world, labeller);
    drawLines(pen, camera, world, new Set([...marked, ...groups.map((group) => world.count + group)]));
    drawLocations(pen, camera, world, labeller);
    drawSurroundings(pen, camera, world, labeller);
    drawMarks(pen, camera, world, marked);
    this.layers.between?.(pen);
    drawEntities(pen, camera, world, (row) => colouring.inkOf(row));
    if (colouring.topic === TOPIC.thinking) labelThinkRates(camera, world, labeller);
    drawPlayers(pen, camera, world, labeller);
    this.layers.over?.(pen);
  }
}
