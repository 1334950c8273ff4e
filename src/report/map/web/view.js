// The map: what is chosen on it, and the order in which its layers are drawn.
import { Camera } from "./camera.js";
import { describeEntity } from "./details.js";
import { byId, showCard, typedById } from "./dom.js";
import { drawEntities, drawMarks, entitiesAt } from "./entities.js";
import { drawGrid, drawLines, drawLocations } from "./ground.js";
import { CHANNEL } from "./history.js";
import { Labeller, freshPen } from "./ink.js";
import { drawPlayers, drawSurroundings } from "./players.js";
import { drawTriggers } from "./triggers.js";
import { amount, distanceText, placeText, roundBelow } from "./words.js";
/** @import { World } from "./world.js" */

const MOST_SCALE_PIXELS = 160;
const LEAST_SPAN_METERS = 20;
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
    /** The rows that have a halo; the first has a card if `pinned`. @type {number[]} */
    this.marked = [];
    this.pinned = false;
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
    this.show(this.extent);
    this.show(places, Math.min(2.4 * reach, this.camera.height / this.camera.scale / 2));
  }

  /** @param {boolean} following */
  follow(following) {
    this.following = following;
    byId("follow").setAttribute("aria-pressed", String(following));
    this.refresh();
  }

  /** @param {number[]} rows @param {boolean} pinned */
  mark(rows, pinned) {
    this.marked = rows;
    this.pinned = pinned && rows.length > 0;
    this.refresh();
  }

  /** Updates the cards now, and the picture when the browser is ready for it. */
  refresh() {
    const more = this.marked.length > 1 ? `${amount(this.marked.length - 1)} more` : null;
    showCard(byId("details"), this.pinned ? describeEntity(this.world, this.marked[0], ["Also marked", more]) : null);
    this.showTip();
    if (this.waiting) return;
    this.waiting = true;
    requestAnimationFrame(() => {
      this.waiting = false;
      this.draw();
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
    const { camera, world, marked } = this;
    this.measure();
    if (this.following && world.players.length > 0) [camera.x, camera.y] = [world.players[0].x, world.players[0].y];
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
    drawEntities(pen, camera, world);
    drawPlayers(pen, camera, world, labeller);
    this.layers.over?.(pen);
  }
}
