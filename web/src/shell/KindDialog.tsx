import { Dialog } from "../ui/controls.js";
import { type Kind, question } from "./open.js";

const KINDS: [Kind, string][] = [
  ["robots", "A robots.txt"],
  ["list", "A list of URLs"],
  ["page", "A page's HTML"],
];

export function KindDialog() {
  if (!question.value) return null;
  const { name, answer } = question.value;
  return (
    <Dialog key={name} title="What is this file?" onClose={() => answer(undefined)}>
      <p>
        It is not clear what <strong>{name}</strong> holds.
      </p>
      <div class="buttons end">
        {KINDS.map(([kind, label]) => (
          <button key={kind} type="button" onClick={() => answer(kind)}>
            {label}
          </button>
        ))}
        <button type="button" class="quiet" onClick={() => answer(undefined)}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}
