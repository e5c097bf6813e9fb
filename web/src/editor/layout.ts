// CodeMirror holds lines without their ends. The layout holds the rest of the file,
// so that what the user did not edit comes back byte for byte.

import { invertedEffects } from "@codemirror/commands";
import { type ChangeDesc, type EditorState, MapMode, StateEffect, StateField } from "@codemirror/state";

export const BOM = "\ufeff";

export interface Layout {
  bom: boolean;
  /** The end of the first line, which new lines get too. */
  eol: string;
  /** The line ends that differ from it, by position in the document. */
  others: { at: number; eol: string }[];
}

function mapLayout(layout: Layout, changes: ChangeDesc): Layout {
  if (layout.others.length === 0 || changes.empty) return layout;
  const others = layout.others.flatMap(({ at, eol }) => {
    const moved = at < changes.length ? changes.mapPos(at, 1, MapMode.TrackAfter) : null;
    return moved === null ? [] : [{ at: moved, eol }];
  });
  return { ...layout, others };
}

export const setLayout = StateEffect.define<Layout>({ map: mapLayout });

const layoutField = StateField.define<Layout>({
  create: () => ({ bom: false, eol: "\n", others: [] }),
  update: (layout, tr) => tr.effects.findLast((e) => e.is(setLayout))?.value ?? mapLayout(layout, tr.changes),
});

export const layoutOf = (state: EditorState) => state.field(layoutField);

export const keepLayout = [
  layoutField,
  invertedEffects.of((tr) => {
    const before = layoutOf(tr.startState);
    const lost = tr.effects.some((e) => e.is(setLayout)) || layoutOf(tr.state).others.length < before.others.length;
    return lost ? [setLayout.of(before)] : [];
  }),
];

export function split(text: string): { doc: string; layout: Layout } {
  const bom = text.startsWith(BOM);
  const eol = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const others: Layout["others"] = [];
  let dropped = 0;
  const doc = text.slice(bom ? 1 : 0).replace(/\r\n?|\n/g, (end: string, at: number) => {
    if (end !== eol) others.push({ at: at - dropped, eol: end });
    dropped += end.length - 1;
    return "\n";
  });
  return { doc, layout: { bom, eol, others } };
}

export function join(state: EditorState): string {
  const { bom, eol, others } = layoutOf(state);
  const parts = [bom ? BOM : ""];
  let from = 0;
  for (const other of others) {
    parts.push(state.doc.sliceString(from, other.at, eol), other.eol);
    from = other.at + 1;
  }
  parts.push(state.doc.sliceString(from, state.doc.length, eol));
  // An edit can bring a lone CR up to an LF, and the two would read as one line end.
  let last = "";
  return parts
    .map((part) => {
      const kept = last.endsWith("\r") && part.startsWith("\n") ? `\r${part}` : part;
      last = kept || last;
      return kept;
    })
    .join("");
}

/** Turns the engine's line and UTF-16 column into a position in the document. */
export function positionOf(state: EditorState, lineNumber: number, column: number): number {
  const line = state.doc.line(Math.min(lineNumber, state.doc.lines));
  const typedBOM = lineNumber === 1 && !layoutOf(state).bom && line.text.startsWith(BOM) ? 1 : 0;
  return Math.min(line.from + typedBOM + column, line.to);
}
