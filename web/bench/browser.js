// Opens the page in Chromium, with probes for the benchmarks.

import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browsers.js";
import { pageURL } from "../tests/shared.js";

export const browser = await chromium.launch(launchOptions());

/** Runs in the page before its own script. */
function instrument() {
  Object.assign(window, { longest: 0, memory: 0 });
  new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) window.longest = Math.max(window.longest, task.duration);
  }).observe({ type: "longtask" });
  window.appears = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        resolve(performance.now());
      });
      observer.observe(document, { childList: true, subtree: true });
    });
  window.firstVerdict = window.appears(".badge");
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        window.memory = Math.max(window.memory, data.memory ?? 0);
        if (data.type === "result") window.onAnswer?.(`${args[1]?.name} ${this.method}`);
      });
    }
    postMessage(request) {
      this.method = request.method;
      super.postMessage(request);
    }
  };
}

export async function open(url, context = browser) {
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  await page.addInitScript(instrument);
  await page.waitForTimeout(700); // for the browser to finish making the window
  await page.goto(url);
  return [page, await page.evaluate(() => window.firstVerdict)];
}

export async function withFile(text) {
  const [page] = await open(pageURL);
  await page
    .locator("header input[type=file]")
    .setInputFiles({ name: "robots.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.waitForTimeout(3000);
  return page;
}

/** Returns the milliseconds from the action's last event to the frame after a worker's answer, such as "proofs lint". */
export async function timeAction(page, call, action) {
  await page.evaluate((call) => {
    for (const type of ["click", "change"]) {
      addEventListener(type, ({ timeStamp }) => Object.assign(window, { start: timeStamp }), true);
    }
    window.answered = new Promise((resolve, reject) => {
      setTimeout(reject, 60_000, new Error(`no answer to ${call}`));
      window.onAnswer = (answered) => {
        if (answered === call) requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - window.start)));
      };
    });
  }, call);
  await action();
  return page.evaluate(() => window.answered);
}
