import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { buildVerifierPage } from "../../src/page/build.ts";
import { chromiumPath, programOnPath, QUIET_FLAGS } from "../support/chromium.ts";

/** How Puppeteer starts each. It drives an ordinary Firefox, over WebDriver BiDi, which Playwright cannot. */
export const BROWSERS = {
  Chromium: { browser: "chrome", executablePath: chromiumPath, args: ["--no-sandbox", ...QUIET_FLAGS] },
  Firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX_PATH || programOnPath(["firefox-esr", "firefox"]),
  },
};

export const WIDTH = 390;

/** Someone on a phone, with the verifier page saved as a file and open. */
export async function openVerifier(name) {
  const folder = mkdtempSync(join(tmpdir(), "umpire-"));
  const saved = (file, content) => {
    writeFileSync(join(folder, file), content);
    return join(folder, file);
  };
  const [browser, html] = await Promise.all([puppeteer.launch(BROWSERS[name]), buildVerifierPage()]);
  const address = pathToFileURL(saved("page.html", html)).href;
  const page = await browser.newPage();
  const mishaps = [];
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || mishaps.push(request.url()));
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("console", (message) => mishaps.push(message.text()));
  await page.setViewport({ width: WIDTH, height: 780 });
  await page.goto(address);

  // biome-ignore lint/performance/useDomNodeTextContent: what is folded away must not count as read
  const text = (place) => page.$eval(place, (element) => element.innerText);
  const shown = async (place) => {
    await page.waitForSelector(`${place} article`, { timeout: 180_000 });
    return text(place);
  };
  const paste = (words) =>
    page.$eval(
      "#code",
      (input, value) => {
        document.getElementById("count").replaceChildren();
        Object.assign(input, { value }).dispatchEvent(new Event("input"));
      },
      words,
    );
  const rows = async () => {
    await page.waitForSelector("#count:not(:empty)");
    return page.$$eval(".battle > summary", (all) => all.map((row) => row.textContent));
  };
  const upload = async (...paths) => {
    await page.$eval("#log", (log) => log.replaceChildren());
    await (await page.$("#files")).uploadFile(...paths);
    return shown("#log");
  };
  let uploads = 0;

  return {
    page,
    mishaps,
    text,
    shown,
    paste,
    rows,
    upload,
    /** Each is a file's content, or its name and `data`. */
    async choose(...files) {
      await paste("");
      return upload(...files.map((file) => saved(file.name ?? `log${++uploads}`, file.data ?? file)));
    },
    async ask(words) {
      await page.$eval(
        "#code",
        (input, value) => {
          document.getElementById("answer").replaceChildren();
          Object.assign(input, { value }).form.requestSubmit();
        },
        words,
      );
      return shown("#answer");
    },
    async search(words) {
      await paste(words);
      return rows();
    },
    async close() {
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}
