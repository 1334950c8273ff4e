// The data that the program writes into the page, and the types that the modules share.

/** A list of integers: see packed.js. */
type PackedList = string;
type Point = [number, number];
type Pen = CanvasRenderingContext2D;
/** A label and its value. A line with no value is not shown. */
type Line = [string, string | null | undefined];
type LoadMeasure = "cost_us" | "active" | "thinks";
type Measure = LoadMeasure | "resident_bytes";
type SteadyLoad = Record<LoadMeasure, number>;

interface Card {
  title: string;
  lines: Line[];
}
interface Ring {
  label: string;
  radius: number;
  square: boolean;
  moving: boolean;
  /** Where a band is left, if that is further out. */
  outer?: number;
}
interface Player {
  name: string;
  x: number;
  y: number;
  heading: number | null;
  zoom: number;
  /** A number in each list of ReplayData.mount_scales. */
  mount?: number;
}
/** The last band has no distances. */
interface Policy {
  id: string;
  square: boolean;
  zoomed: boolean;
  bands: { id: string; within: number | null; leave: number | null }[];
}
/** `across` and `along` are half-widths. */
interface TriggerArea {
  x: number;
  y: number;
  across: number;
  along: number;
  angle: number;
  rectangle: boolean;
}
interface Trigger {
  name: string;
  delay: number;
  area?: TriggerArea;
}
/** `player` is -1 for one that was fired from the start. */
interface Firing {
  trigger: number;
  frame: number;
  player: number;
}

/** The labels are numbers in PageData.words, or -1. */
interface ItemsData {
  id: string[];
  name: PackedList;
  class: PackedList;
  layer: PackedList;
  side: PackedList;
  dynamic: PackedList;
}

interface HistoryData {
  rows: number;
  first: PackedList;
  keys: PackedList;
  frames: PackedList;
  values: PackedList;
}

interface TrailsData {
  quantum: number;
  error: number;
  rows: PackedList;
  frames: PackedList;
  first: PackedList;
  second: PackedList;
}

/** `values` has an item for each stop, in `unit`s; the others have one for each stretch of frames. */
interface FigureData {
  unit: number;
  values: PackedList;
  mean: number[];
  most: number[];
}

interface ReplayData {
  frames: number;
  frame_rate: number;
  start_time: number;
  mean_cost_us: number;
  peak_cost_us: number;
  peak_frame: number;
  unoptimized_cost_us: number;
  players: string[];
  machines: string[];
  history: HistoryData;
  stride: number;
  sample_every: number;
  has_headings: boolean;
  zoom_scale: number;
  places: TrailsData;
  paths: TrailsData;
  looks: TrailsData;
  stops: PackedList;
  stretch: number;
  firings: Firing[];
  mount_scales: number[][];
  figures: Record<"cost_ns" | "active" | "thinks" | "resident_bytes" | "frozen", FigureData>;
}

interface Viewpoint {
  kind: "party" | "spot" | "start" | "far";
  places: Point[];
  load: SteadyLoad;
  /** The day and the time of day, where schedules matter. */
  when: string | null;
  near: number;
}

/** Cells go row by row from the south-west. One inside a wall is negative. */
interface HeatData extends Record<LoadMeasure, PackedList> {
  west: number;
  south: number;
  step: number;
  merged: number;
  columns: number;
  rows: number;
  quantum: number;
}

interface SurveyData {
  places: number;
  players: number;
  mean: SteadyLoad;
  max: SteadyLoad;
  unoptimized: SteadyLoad;
  viewpoints: Viewpoint[];
  history: HistoryData;
  heat: HeatData;
}

interface Finding {
  rule: string;
  severity: "error" | "warning" | "note";
  message: string;
  file: string | null;
  line: number | null;
  entity: string | null;
  help: string | null;
  members?: string[];
  frame?: number;
  position?: [number, number, number];
}

interface PageData {
  replay?: ReplayData;
  survey?: SurveyData;
  title: string;
  meters_per_unit: number;
  cost_basis: string;
  height_counts: boolean;
  has_cone: boolean;
  sight: number | null;
  budget: Record<Measure, number | null>;
  quantum: number;
  entities: ItemsData & { total: number; starts: PackedList };
  groups: ItemsData;
  words: string[];
  ground: { lines: PackedList; locations: [string, number, number][]; left_out: number; rings: Ring[] };
  policies: Policy[];
  bands_per_policy: number;
  triggers: Trigger[];
  trigger_total: number;
  tally: string;
  finding_total: number;
  findings: Finding[];
  assumptions: string[];
}

/** What a replay or a survey adds to the map. */
interface Layers {
  under(pen: Pen): void;
  over?(pen: Pen): void;
  describePlace?(place: Point): Card | null;
}

/** The edges of the chart's plot, and the pixel of a frame or a value. */
interface ChartAxes {
  left: number;
  right: number;
  top: number;
  bottom: number;
  x(frame: number): number;
  y(value: number): number;
}
