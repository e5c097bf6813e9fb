import { render } from "preact";
import { startFiles } from "./files/start.js";
import { App } from "./shell/App.js";
import { ignoreSecondClicks } from "./shell/clicks.js";
import { startQueries } from "./state/query.js";
import { watchShareLinks } from "./state/share.js";

// Nothing can be typed until the stored text is in the editor.
void startFiles().finally(() => {
  startQueries();
  watchShareLinks();
  ignoreSecondClicks();
  render(<App />, document.getElementById("app") as HTMLElement);
});
