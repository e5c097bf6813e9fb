import { computed } from "@preact/signals";
import { routing } from "../files/sites.js";
import { query } from "../state/query.js";
import { agents, file, urls, whatIf } from "../state/work.js";
import { linesOf } from "../ui/words.js";
import { quick } from "../worker/workers.js";

/** More typed URLs than this are better served as a list. */
export const MOST_ROWS = 200;

export const typedURLs = computed(() => linesOf(urls.value));

export const grid = query(() => {
  const params = { ...whatIf.value, urls: typedURLs.value.slice(0, MOST_ROWS), agents: agents.value };
  const [now, files] = [file.value, routing.value];
  return () => files.ask((sites) => quick.ask("grid", { ...params, ...sites }, { file: now }));
});
