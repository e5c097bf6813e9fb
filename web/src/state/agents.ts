import { computed, type ReadonlySignal } from "@preact/signals";
import { quick } from "../worker/workers.js";
import { query } from "./query.js";
import { agents } from "./work.js";

/** What some agents stand for: a purpose for its crawlers, and a near miss for none. */
export const resolve = (chosen: ReadonlySignal<string[]>) =>
  query(() => {
    const params = { agents: chosen.value };
    return () => quick.ask("resolve", params);
  }, 1);

export const resolvedAgents = resolve(agents);

/** One name for each chosen crawler. */
export const chosenNames = computed(() => resolvedAgents.value.value?.names ?? []);
