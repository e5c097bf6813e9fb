import type { Choice } from "../../engine/types.js";
import { LineLink, Sentence } from "./Sentence.js";

/** Why a crawler has its groups, and where each starts. */
export function GroupChoice({ choice }: { choice: Choice }) {
  const lines = choice.lines?.slice(0, 8) ?? [];
  return (
    <>
      <Sentence text={choice.reason} />{" "}
      {lines.length > 0 && (
        <span class="line-links">
          Named on
          {lines.map((line) => (
            <LineLink key={line} line={line} />
          ))}
        </span>
      )}
    </>
  );
}
