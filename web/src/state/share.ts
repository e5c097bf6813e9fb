import { currentDraft, showShared } from "./draft.js";
import { notifyError } from "./notices.js";
import { packShared, SHARE_PREFIX, unpackShared } from "./saved.js";

const pageAddress = () => location.href.replace(/#.*/s, "");

export async function shareLink(): Promise<string> {
  const { text, urls, agents, dialect, status } = currentDraft();
  return pageAddress() + (await packShared({ text, urls, agents, dialect, status }));
}

async function openShareLink(): Promise<void> {
  const fragment = location.hash;
  if (!fragment.startsWith(SHARE_PREFIX)) return;
  try {
    showShared(await unpackShared(fragment));
  } catch (error) {
    notifyError(error);
  }
  history.replaceState(null, "", pageAddress()); // so that a reload keeps later edits
}

export function watchShareLinks(): void {
  addEventListener("hashchange", openShareLink);
  void openShareLink();
}
