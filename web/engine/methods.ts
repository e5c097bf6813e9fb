// The methods of the Go program in wasm/, as [parameters, answer]. The engine adds
// the parameters `file` and `before`.

import type { Choice, Confidence, Crawler, Decision, Diff, Explanation, Finding, Level, LintOptions } from "./types.js";

export interface Viewpoint {
  agent?: string;
  dialect?: string;
  status: number;
}

export interface Catalog {
  version: string;
  sizeLimit: number;
  crawlers: Crawler[];
  purposes: { name: string; title: string }[];
  dialects: { name: string; title: string }[];
  templates: { name: string; title: string }[];
  checks: { name: string; help: string; proof: boolean }[];
}

export interface Outcome {
  access: "use-file" | "allow-all" | "block-all";
  text: string;
  confidence: Confidence;
}

/** Which of the user's files is for which site. `data` is base64, and `sitesKey` changes whenever the rest does. */
export interface Sites {
  origin: string;
  others: { origin: string; data?: string }[];
  sitesKey: string;
}

/** `file` is an index of the others, or -1 for the open file, or -2 for none. */
export interface Route {
  site: string;
  urls: number;
  file: number;
}

export interface Grid {
  columns: { agent: string; crawler: Crawler; fetch: Outcome }[];
  rows: { url: string; error?: string; file: number; cells: Decision[]; folded?: string }[];
  /** That the open file is for, or is taken to be for. */
  site: string;
  doubt: string;
  routes: Route[];
}

export interface Standing {
  crawler: Crawler;
  reach: "open" | "partly-blocked" | "nearly-shut-out" | "shut-out" | "undecided";
  allowed: string;
  blocked: string;
  blockedLine: number;
  /** Whether Allow would give it anything. */
  restricted: boolean;
  group: Choice;
  delay: { seconds: number; line: number } | null;
}

/** What the chosen agents stand for. An unclear one gets no verdict. */
export interface Resolved {
  names: string[];
  unclear: { text: string; message: string; meant: string[]; list: boolean }[];
}

export interface Findings {
  findings: Finding[];
  /** By "level check", including those left out. */
  counts: Record<string, number>;
  undecided: boolean;
  size: number;
}

/** An edit. The edited file is the answer's blob. No effects means that it is proven safe. */
export interface Proposal {
  /** What it does that was not asked for, or that is dangerous. */
  warnings: string[];
  effects: string[];
  caveats: string[];
  /** With no effects: for whom that is proven. */
  proof: string;
  /** Why no exact edit was found. This is then only the nearest one. */
  refusal: string;
  /** What a repair did. */
  made?: string[];
}

export interface PolicyRequest {
  block?: string[];
  allow?: string[];
  blockURLs?: string[];
  allowURLs?: string[];
  agents?: string[];
  groupOf?: string;
  clean?: Record<string, string>;
}

export interface Form {
  template: string;
  crawlers: string[];
  closed: string[];
  open: string[];
  sitemaps: string[];
  delay: string;
  params: string[];
  block: string[];
}

export interface TagPlace {
  source: string;
  line: number;
  text: string;
}

export interface TagVerdict {
  agent: string;
  index: boolean;
  follow: boolean;
  indexBy: TagPlace | null;
  followBy: TagPlace | null;
  others: { text: string; by: TagPlace }[];
  confidence: Confidence;
  blocked: boolean;
  warning: string;
}

export interface ListRequest extends Viewpoint, Sites {
  id: number;
  sources: { name: string; size: number }[];
  column: string;
}

export interface ListQuery {
  show: string;
  search: string;
  line: number;
  sort: string;
  descending: boolean;
}

export interface Impact {
  blocked: boolean;
  line: number;
  rule: string;
  count: number;
  weight: number;
  examples: { url: string; weight: number }[];
}

export interface ListSummary {
  parts: { shape: string; columns: string[] | null; column: string; weight: string }[];
  about: string[];
  site: string;
  doubt: string;
  routes: Route[];
  rows: number;
  duplicates: number;
  weighted: boolean;
  totals: { allowed: number; blocked: number; otherSite: number; unreadable: number };
  blockedWeight: number;
  blockedSitemap: number;
  blockedAssets: number;
  folders: { name: string; allowed: number; blocked: number }[];
  hits: { line: number; count: number }[];
  impacts: Impact[];
}

export interface ListRow {
  url: string;
  status: "allowed" | "blocked" | "other site" | "unreadable";
  line: number;
  detail: string;
  weight: number;
  /** The site whose file has the line, where that is not the open file. */
  file: string;
}

export interface Param {
  name: string;
  count: number;
  folders: string[];
  prefix: string;
  cleaned: number;
  valid: boolean;
}

type None = Record<string, never>;

export interface Methods {
  catalog: [None, Catalog];
  fields: [Viewpoint, { sitemaps: string[]; crawlDelay: number | null }];
  grid: [Viewpoint & Sites & { urls: string[]; agents: string[] }, Grid];
  explain: [Viewpoint & { url: string; verbatim?: boolean }, Explanation];
  diff: [{ agents?: string[]; dialect?: string; most?: number }, Diff & { count: number; searchIsSafe: boolean }];
  resolve: [{ agents: string[] }, Resolved];
  overview: [{ most: number }, { standings: Standing[]; omitted: number }];

  lint: [LintOptions & { most?: number }, Findings];
  fix: [LintOptions & { check: string; level: Level; line: number; index: number }, Proposal];
  fixSafe: [LintOptions, Proposal];
  repair: [LintOptions, Proposal];
  format: [LintOptions, Proposal];
  policy: [PolicyRequest, Proposal];
  template: [Form, Proposal];

  colours: [None, { names: string[] }];
  describe: [{ line: number; column: number }, { from: number; to: number; sentences: string[] } | null];
  complete: [
    { text: string; after: string },
    { typed: string; replaced: number; options: { label: string; detail: string }[] },
  ];
  kindOf: [{ name: string; start: string }, "robots" | "list" | "unclear"];
  parseSite: [{ text: string }, string];
  siteHint: [None, string];

  tags: [
    Sites & { html: string; headers: string; url: string; agents: string[]; typed: string[] },
    {
      site: string;
      doubt: string;
      routes: Route[];
      verdicts: TagVerdict[];
      findings: (TagPlace & { check: string; level: Level; message: string })[];
    },
  ];
  writeTag: [{ name: string; index: boolean; follow: boolean }, { meta: string; header: string }];
  expect: [
    { data: string },
    {
      count: number;
      failing: number;
      failures: { agent: string; url: string; allowed: boolean; line: number; reason: string }[] | null;
    },
  ];
  writeExpectations: [{ urls: string[]; agents: string[] }, string];

  listSummary: [ListRequest, ListSummary];
  listRows: [
    ListRequest & { query: ListQuery; offset: number; count: number },
    { total: number; offset: number; rows: ListRow[] },
  ];
  listExport: [ListRequest & { query: ListQuery }, number];
  listParams: [ListRequest, { params: Param[]; collapsed: number }];
}

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M][0];
export type Answer<M extends Method> = Methods[M][1];
