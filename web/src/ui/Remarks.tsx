import type { Proposal } from "../../engine/methods.js";
import { Sentence } from "./Sentence.js";
import { capital } from "./words.js";

/** What stands against an edit, and what else the user should know of it. */
export function Remarks({ of }: { of: Pick<Proposal, "refusal" | "warnings" | "caveats"> }) {
  const isNearest = of.refusal !== "" && of.warnings.length > 0;
  const refusal = isNearest ? `This is only the nearest edit, since ${of.refusal}.` : capital(of.refusal);
  const objections = [refusal, ...of.warnings].filter(Boolean);
  return (
    <>
      {objections.length > 0 && (
        <div class="callout error" role="alert">
          {objections.map((sentence) => (
            <p key={sentence}>
              <Sentence text={sentence} links={false} />
            </p>
          ))}
        </div>
      )}
      {of.caveats.map((caveat) => (
        <p key={caveat} class="callout warning">
          <Sentence text={caveat} links={false} />
        </p>
      ))}
    </>
  );
}
