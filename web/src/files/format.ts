// What is stored of the user's files. It is version 1 of the database, the journal and a
// backup, and every later release must open it.

export const FORMAT = 1;

/** What the list of files shows. It is small, so that all can be read at the start. */
export interface Entry {
  id: string;
  name: string;
  /** The site that the file is for, or "". */
  origin: string;
  /** The site that its sitemap is on, to tell files without an origin apart. */
  hint: string;
  created: number;
  updated: number;
  deleted: boolean;
  /** The tab that saved it last, and how often that has changed. */
  writer: string;
  handovers: number;
}

/** What a version keeps. The text is as in state/bytes.ts. */
export interface Kept {
  text: string;
  urls: string;
  agents: string[];
}

/** A file's present state. */
export interface Work extends Kept {
  dialect: string;
  status: number;
  live: { name: string; text: string } | null;
  /** UTF-8 was typed into text of another encoding. */
  mixed: boolean;
}

export interface Version {
  id: string;
  time: number;
  reason: string;
  /** Nothing displaced it, so it may be thinned out when it is old. */
  automatic: boolean;
}

/** Each table's values. The key is a file's id, but for `kept` a version's and for `tabs` a tab's. */
export interface Rows {
  entries: Entry;
  works: Work;
  histories: Version[];
  kept: Kept;
  /** The last of a tab's changes that was applied. */
  tabs: { id: string; serial: number; time: number };
}

export const TABLES = ["entries", "works", "histories", "kept", "tabs"] as const;

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (number) => number.toString(36)).join("");

export function newEntry(name: string, origin = "", id = newId()): Entry {
  const now = Date.now();
  return { id, name, origin, hint: "", created: now, updated: now, deleted: false, writer: "", handovers: 0 };
}

export const keptOf = ({ text, urls, agents }: Kept): Kept => ({ text, urls, agents });

export const titleOf = (entry: Entry) => entry.name || "robots.txt";

/** Compares two values of one field. */
export const isSame = (a: unknown, b: unknown) =>
  a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

type Fields = Record<string, unknown>;

/** Whether a value from outside has fields of these types. */
export const hasShape = (value: unknown, types: Record<string, string>): value is Fields =>
  typeof value === "object" &&
  value !== null &&
  Object.entries(types).every(([key, type]) => typeof (value as Fields)[key] === type);

export const isKept = (value: unknown): value is Kept & Fields =>
  hasShape(value, { text: "string", urls: "string" }) &&
  Array.isArray(value.agents) &&
  value.agents.every((agent) => typeof agent === "string");

export const isLive = (value: unknown) => value === null || hasShape(value, { name: "string", text: "string" });
