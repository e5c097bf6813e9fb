import { effect, untracked } from "@preact/signals";
import { query } from "../state/query.js";
import { file } from "../state/work.js";
import { quick } from "../worker/workers.js";
import { describeFile, watchSteps } from "./actions.js";
import { current, currentId, isExample, showAny, watchChanges } from "./current.js";
import { readLocal } from "./local.js";
import { migrateDrafts } from "./migrate.js";
import { flush, tidyAndProbe } from "./queue.js";

/** Shows the file that this tab had, or else the last one that any tab had. */
export async function startFiles(): Promise<void> {
  await migrateDrafts();
  await flush();
  await showAny(readLocal("sessionStorage", "current"), readLocal("localStorage", "current"));
  watchChanges();
  watchSteps();
  watchHint();
  void tidyAndProbe();
}

function watchHint(): void {
  const hint = query(() => {
    const [now, id] = [file.value, currentId.value];
    return async () => ({ id, hint: await quick.ask("siteHint", {}, { file: now }) });
  }, 400);
  effect(() => {
    const { value, stale } = hint.value;
    untracked(() => {
      if (value && !stale && !isExample() && value.hint !== current.value.hint)
        void describeFile(value.id, { hint: value.hint });
    });
  });
}
