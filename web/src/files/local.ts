// localStorage and sessionStorage, which may be forbidden or full.

type Area = "localStorage" | "sessionStorage";

const PREFIX = "robotslab.";

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const readLocal = (area: Area, name: string) => attempt(() => window[area].getItem(PREFIX + name)) ?? undefined;

/** Returns whether it was written. */
export const writeLocal = (area: Area, name: string, text: string) =>
  attempt(() => window[area].setItem(PREFIX + name, text) ?? true) === true;

export const removeLocal = (area: Area, name: string) => attempt(() => window[area].removeItem(PREFIX + name));

/** The names of all that this page has put there. Other pages may share the area. */
export const localNames = (area: Area) =>
  (attempt(() => Object.keys(window[area])) ?? []).flatMap((key) =>
    key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [],
  );

/** Calls back when another tab writes under this name. */
export function watchLocal(name: string, written: (text: string | null) => void): void {
  addEventListener("storage", (event) => event.key === PREFIX + name && written(event.newValue));
}
