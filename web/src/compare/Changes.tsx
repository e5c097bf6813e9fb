import type { Answer } from "../../engine/methods.js";
import { Sentence } from "../ui/Sentence.js";
import { count } from "../ui/words.js";

const MOST_SHOWN = 6;

/** What a comparison proves, in a few sentences. */
export function Changes({ diff }: { diff: Answer<"diff"> }) {
  const changes = diff.changes.filter(({ grave }, i) => grave || i < MOST_SHOWN);
  const fields = diff.fields.slice(0, MOST_SHOWN);
  const more = diff.count + diff.fields.length - changes.length - fields.length;
  const sentences = [
    diff.count + diff.undecided.length === 0 && "No crawler's access changes.",
    ...[...changes, ...fields].map(({ summary }) => summary),
    more > 0 && `And ${count(more, "more change")}.`,
    diff.undecided.length > 0 && "Undecided: the rules are too intricate to compare in full.",
    diff.count > 0 && diff.searchIsSafe && "Search engines are not affected.",
  ];
  return (
    <ul class="effects">
      {sentences.map(
        (sentence, i) =>
          sentence && (
            <li key={i}>
              <Sentence text={sentence} links={false} />
            </li>
          ),
      )}
    </ul>
  );
}
