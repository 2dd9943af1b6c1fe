import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { verifier } from "../../src/commands/log/verifier.ts";
import { proofCode } from "../../src/log/code.ts";
import type { Entry } from "../../src/log/entry.ts";
import { buildVerifierPage } from "../../src/page/build.ts";
import { playEveryKind } from "../log/every-kind.ts";
import { bodyOf, first, forged, jsonLines, withHiddenLeftOut } from "../log/forge.ts";
import { chromiumPath, launchChromium } from "../support/chromium.ts";

test("/log verifier hands the page out privately", async () => {
  const reply = await verifier.run({});
  expect(reply).toMatchObject({ private: true, files: [{ name: "umpire-verifier.html" }] });
  expect(new TextDecoder().decode(reply.files[0].data) === (await buildVerifierPage())).toBe(true);
});

describe.skipIf(!chromiumPath)("the verifier page, in Chromium", () => {
  let folder: string, browser: Browser, log: Entry[], page: Page, mishaps: string[];

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "umpire-"));
    writeFileSync(join(folder, "page.html"), await buildVerifierPage());
    [browser, log] = await Promise.all([launchChromium(), playEveryKind()]);
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  beforeEach(async () => {
    const address = pathToFileURL(join(folder, "page.html")).href;
    page = await browser.newPage({ viewport: { width: 360, height: 740 } });
    mishaps = [];
    page.on("request", (request) => request.url() === address || mishaps.push(request.url()));
    page.on("pageerror", (error) => mishaps.push(error.message));
    page.on("console", (message) => mishaps.push(message.text()));
    await page.goto(address);
  });
  afterEach(async () => {
    expect(mishaps).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    await page.close();
  });

  async function shown(place) {
    await page.waitForSelector(`${place} article`);
    return page.innerText(place);
  }

  async function choose(...contents) {
    const files = contents.map((content, n) => ({
      name: `part${n}`,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    }));
    await page.setInputFiles("#files", files);
    return shown("#log");
  }

  async function ask(code) {
    await page.fill("#code", code);
    await page.press("#code", "Enter");
    return shown("#answer");
  }

  test("a true log in gzipped parts passes, and a code shows its true card", async () => {
    const parts = [log.slice(7), log.slice(0, 7)].map((entries) => gzipSync(jsonLines(entries)));
    expect(await choose(...parts)).toMatch(/The log checks out.*committed.*same dice/s);
    expect(await page.locator("#unsupported").count()).toBe(0);
    const step = first(log, "step");
    const answer = await ask(step.hash.slice(0, 16));
    expect(answer).toContain(`${proofCode(step.hash)} is in this log`);
    expect(answer).toContain(`d10 = ${bodyOf(step).rolls[0].faces[0]}`);
  });

  test("a code is said to be voided, amended, sealed or unknown", async () => {
    await choose(jsonLines(withHiddenLeftOut(log)));
    const codeBefore = (kind) => first(log, "step", (_, { battle }) => battle === first(log, kind).battle).hash;
    expect(await ask(codeBefore("void"))).toMatch(/(?<!not been )voided/i);
    expect(await ask(codeBefore("amend"))).toMatch(/(?<!voided or )amended/i);
    expect(await ask(log.findLast(({ hidden }) => hidden).hash)).toContain("It is sealed");
    expect(await ask("3f9a c21b 77d0 5e1c")).toContain("3F9A-C21B-77D0-5E1C is not in this log");
    expect(await ask("what")).toContain("neither a battle number nor a proof code");
  });

  test("a dropped forgery fails, and nothing can be looked up in it", async () => {
    await choose(jsonLines(log));
    await ask("1");
    const step = first(log, "step");
    await page.evaluate(
      (text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "forged.jsonl"));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      jsonLines(forged(log, step, ({ rolls }) => rolls[0].faces[0]++)),
    );
    expect(await shown("#log")).toContain(`Entry ${step.seq} fails.`);
    expect([await page.isDisabled("#code"), await page.innerText("#answer")]).toEqual([true, ""]);
  });

  test("a CSV is told apart from an export", async () => {
    expect(await choose("number,winner\n1,Kest\n")).toContain("looks like a CSV");
  });

  test("a log's text is shown as text", async () => {
    const title = "<img src=x><b>bold</b>";
    const step = first(log, "step");
    await choose(jsonLines(forged(log, step, ({ start }) => Object.assign(start, { title }))));
    expect(await ask(`${step.battle}`)).toContain(title);
    expect(await page.locator("#answer img, #answer b").count()).toBe(0);
  });

  test("a trail too long for its card can be saved whole", async () => {
    await choose(jsonLines(log));
    const long = first(log, "step", ({ start }) => start?.input.dice === "2000d6");
    await ask(`${long.battle}`);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#answer a")]);
    const trail = readFileSync(await download.path(), "utf8");
    expect(trail.replace(/\D/g, "")).toContain(bodyOf(long).rolls[0].faces.join(""));
  });
});
