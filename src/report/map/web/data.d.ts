// The data that the program writes into the page, and the types that the modules share.

/** A list of integers: see packed.js. */
type PackedList = string;
type Point = [number, number];
type Point3 = [number, number, number];
type Pen = CanvasRenderingContext2D;
/** A label and its value. A line with no value is not shown. */
type Line = [string, string | null | undefined];
type LoadMeasure = "cost_us" | "active" | "thinks" | "ai" | "ai_active";
type Measure = LoadMeasure | "resident_bytes";
type SteadyLoad = Record<LoadMeasure, number>;

/** An entity, or a group. */
type Subject = { row: number } | { group: number };
type AddressFields = Record<string, string>;

interface AddressPart {
  read(fields: URLSearchParams): void;
  write(): AddressFields;
}
interface Headcount {
  ai: number;
  ai_most: number;
}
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
  track: number;
  x: number;
  y: number;
  z: number;
  /** They wake nothing. */
  quiet: boolean;
  heading: number | null;
  zoom: number;
  /** A number in each list of ReplayData.mount_scales. */
  mount: number;
}
/** The last band has no distances. */
interface Policy {
  id: string;
  square: boolean;
  zoomed: boolean;
  /** 0 without a grid. */
  cell: number;
  cell_origin: Point3;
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
  has_policy: PackedList;
  /** The row, x, y and height of each. */
  anchors: PackedList;
}

interface HistoryData {
  rows: number;
  channels: number;
  /** In a replay: it holds no think rates. */
  has_shed: boolean;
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
  third: PackedList;
}

/** `values` has an item for each stop, in `unit`s; the others have one for each stretch of frames. */
interface FigureData {
  unit: number;
  values: PackedList;
  mean: number[];
  most: number[];
}

/** Texts are numbers in `words`, or -1. The last five lists have an item for each citation. */
interface ExplanationsData extends Record<
  | "topic"
  | "value"
  | "phrase"
  | "reason"
  | "sentence"
  | "ruler"
  | "limit"
  | "ceiling"
  | "occasion"
  | "cited"
  | "key"
  | "setting"
  | "file"
  | "line"
  | "editor",
  PackedList
> {
  quantum: number;
  any_bare: boolean;
  words: string[];
}
interface Citation {
  key: string;
  value: string;
  place: string;
  editor?: string;
}
/** At a scale, the limit is the smaller of `limit` times that and `ceiling`. */
interface Explanation {
  topic: number;
  value: number;
  phrase: string;
  reason: string;
  sentence: string;
  ruler: number;
  limit: number;
  ceiling: number;
  /** What last changed its value. */
  occasion?: string;
  citations: Citation[];
}
/** From a player or an enemy's row, or from nobody. The limit is that of `member`. */
interface Measurement {
  player?: Player;
  enemy?: number;
  member: number;
  distance: number;
  scale: number;
  ignored?: Player;
}
interface Change {
  frame: number;
  before: number;
  after: number;
}
interface TeleportsData extends Record<
  "frames" | "rows" | "from_x" | "from_y" | "from_z" | "to_x" | "to_y",
  PackedList
> {
  total: number;
}
interface Jump {
  frame: number;
  row: number;
  from: Point3;
  to: Point;
}
/** From each of `frames` on, the clock runs from that reading: seconds since the first day's midnight. */
interface ClockData {
  scale: number;
  days: string[];
  frames: PackedList;
  readings: PackedList;
}
/** One colour of a key. */
interface Shade {
  order: number;
  label: string;
  ink: string;
}
interface SymbolBatch {
  kind: number;
  awake: boolean;
  colour: string;
  pixels: Point[];
}
/** `rows` are its members that are awake, and the rest are sums over those. */
interface AwakeSubject {
  subject: Subject;
  rows: number[];
  ai: number;
  cost: number;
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
  camera: number;
  /** Without those that are left out, such as slots that nobody plays. */
  entity_count: number;
  peak_ai_active: number;
  /** Its AI come and go with their tracks, which the mission's headcount does not know. */
  has_recorded: boolean;
  explanations: ExplanationsData;
  teleports: TeleportsData;
  clock: ClockData | null;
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
  figures: Record<"cost_ns" | "active" | "thinks" | "resident_bytes" | "frozen" | "ai" | "ai_active", FigureData>;
}

interface Viewpoint {
  kind: "party" | "spot" | "start" | "far" | "finding";
  /** Its number among the findings, or -1. */
  finding: number;
  places: Point[];
  load: SteadyLoad;
  /** The day and the time of day, where schedules matter. */
  when: string | null;
  near: number;
}

/** Where the players stand on one frame of a survey's history. */
interface Standpoint {
  frame: number;
  places: Point[];
  load: SteadyLoad;
  when: string | null;
}

/** Positions and loads are in the heat's quanta, and times are numbers in `words`. */
interface StandsData extends Record<LoadMeasure | "frames" | "when" | "x" | "y", PackedList> {
  words: string[];
}

/** What the game offers against a load. */
interface SurveyMeans {
  freezes: boolean;
  interleaves: boolean;
  needs_range: boolean;
  flag_where: string | null;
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
  stands: StandsData;
  stand_every: number;
  stand_stride: number;
  means: SurveyMeans;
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
  wakes_in_squares: boolean;
  unit: string;
  headcount: Headcount;
  /** Why each rule matters. */
  rules: Record<string, string>;
  sight: number | null;
  budget: Record<Measure, number | null>;
  quantum: number;
  entities: ItemsData & { total: number; slots: number; starts: PackedList };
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
  /** Just under the entities. */
  between?(pen: Pen): void;
  over?(pen: Pen): void;
  /** Before any entity does. */
  takeClick?(pixel: Point): boolean;
  /** Where there is no entity. */
  clickPlace?(place: Point): void;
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
