// Intl.NumberFormat takes tens of milliseconds to load, which the first verdict would wait for.
export const number = (n: number) => String(n).replace(/\B(?=(\d{3})+$)/g, ",");

export const count = (n: number, noun: string) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

export const compact = (n: number) =>
  n < 1e4 ? String(n) : n < 1e6 ? `${Math.floor(n / 1e3)}k` : `${(n / 1e6).toFixed(1)}M`;

export const size = (bytes: number) => (bytes < 1024 ? count(bytes, "byte") : `${number(Math.ceil(bytes / 1024))} KiB`);

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** One of the engine's sentences, for where code cannot be marked. */
export const plainText = (sentence: string) => sentence.replace(/`([^`]*)`/g, "“$1”");

export const linesOf = (text: string) =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);

/** Shows a path's escapes as the letters that they stand for. */
export function readable(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

/** An agent without the mark that says that it is meant as it is spelled. */
export const plainName = (agent: string) => agent.replace(/^name:/, "");

/** A time as the user's browser writes it, to the second, since versions can be that close. */
export const when = (time: number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
