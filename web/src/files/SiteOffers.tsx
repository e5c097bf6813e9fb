import type { Route } from "../../engine/methods.js";
import { notify, notifyError } from "../state/notices.js";
import { sample } from "../state/sample.js";
import { agents } from "../state/work.js";
import { FileButton } from "../ui/controls.js";
import { readText } from "../ui/transfer.js";
import { count } from "../ui/words.js";
import { addFile, describeFile, openFile } from "./actions.js";
import { currentId, save, switchTo } from "./current.js";
import { newEntry } from "./format.js";
import { NO_FILE, type OtherFile, OWN_FILE, origin } from "./sites.js";

const MOST_SHOWN = 8;

/** The sites of some URLs that the open file does not judge, with what can be done about each. */
export function SiteOffers({ site, routes, others }: { site: string; routes: Route[]; others: OtherFile[] }) {
  const elsewhere = routes.filter(({ file }) => file !== OWN_FILE);
  if (elsewhere.length === 0) return null;

  /** From now on there are several files, so the open one must say which site it is for. */
  async function add(other: string, chosen?: File) {
    const work = { ...sample, text: chosen ? await readText(chosen) : "", urls: "", agents: agents.value };
    if (site && !origin.value) await describeFile(currentId.value, { origin: site });
    const entry = newEntry(chosen?.name ?? "", other);
    if (!chosen) return openFile(entry, work, "new", `Started the file for ${other}. Paste its text here.`);
    addFile(entry, work, "opened");
    await save();
    notify({ text: `Added the file for ${other}.` });
  }

  return (
    <section class="card sites" aria-label="Sites">
      <p>
        {routes.length > 1 && "These URLs are on several sites. "}Each subdomain, scheme and port has its own
        robots.txt. {site && `The open file ${origin.value ? "is" : "is taken to be"} for ${site}.`}
      </p>
      <ul>
        {elsewhere.slice(0, MOST_SHOWN).map(({ site: other, urls, file }) => (
          <li key={other} class="row">
            <p>
              <code>{other}</code> {urls > 0 && `(${count(urls, "URL")}) `}
              {file === NO_FILE
                ? "is another site, and is not judged."
                : `is judged by your file ${others[file]?.title}.`}
            </p>
            {file === NO_FILE ? (
              <>
                <FileButton
                  label="Add its file"
                  about={other}
                  onFiles={([chosen]) => add(other, chosen).catch(notifyError)}
                />
                <button type="button" class="quiet" aria-label={`Paste its file: ${other}`} onClick={() => add(other)}>
                  Paste its file
                </button>
              </>
            ) : (
              <button
                type="button"
                aria-label={`Go to its file: ${other}`}
                onClick={() => switchTo(others[file]?.id ?? "")}
              >
                Go to its file
              </button>
            )}
            <button
              type="button"
              class="quiet"
              aria-label={`Use the open file: ${other}`}
              onClick={() => describeFile(currentId.value, { origin: other })}
            >
              Use the open file
            </button>
          </li>
        ))}
      </ul>
      {elsewhere.length > MOST_SHOWN && <p class="muted">And more sites, with fewer URLs.</p>}
    </section>
  );
}
