import type { Page } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { onPhone } from "../../src/cards/layout/fold.ts";
import { plainLine } from "../../src/cards/layout/plain.ts";
import { verifier } from "../../src/commands/log/verify.ts";
import { proofCode } from "../../src/log/code.ts";
import type { Entry } from "../../src/log/entry.ts";
import { buildVerifierPage } from "../../src/page/build.ts";
import { add, FORCES, tableWith, tiny } from "../commands/rulebook/support.ts";
import { playEveryKind } from "../log/every-kind.ts";
import { bodyOf, first, forged, jsonLines, withHiddenLeftOut } from "../log/forge.ts";
import { partsOf } from "../log/parts.ts";
import { openTable } from "../support/table.ts";
import { BROWSERS, openVerifier, WIDTH } from "./visitor.ts";

// What the page says is tested without a browser, in test/log/verify-file.test.ts.

test("/log verifier hands the page out privately", async () => {
  const reply = await verifier.run({});
  expect(reply).toMatchObject({ private: true, files: [{ name: "umpire-verifier.html" }] });
  expect(new TextDecoder().decode(reply.files[0].data) === (await buildVerifierPage())).toBe(true);
});

async function oneBattle(options) {
  const table = await openTable();
  const reply = await table.as().run("battle kalranian roll", options);
  return { reply, entries: await table.entries() };
}

for (const [name, { executablePath }] of Object.entries(BROWSERS)) {
  const isWanted = name === (process.env.TEST_BROWSER ?? "Chromium");

  describe.skipIf(!executablePath || !isWanted)(`the verifier page, in ${name}`, () => {
    let reader: Awaited<ReturnType<typeof openVerifier>>, page: Page, log: Entry[];

    beforeAll(async () => {
      [reader, log] = await Promise.all([openVerifier(name), playEveryKind()]);
      page = reader.page;
    });
    afterAll(() => reader?.close());
    afterEach(async () => {
      expect(reader.mishaps).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(WIDTH);
    });

    describe("with a member's export open", () => {
      beforeAll(() => reader.choose(jsonLines(withHiddenLeftOut(log))));

      test("the first screen gives a verdict with no jargon", async () => {
        expect(await reader.text("#log")).toContain("The log checks out");
        expect(await reader.text("main")).not.toMatch(/digest|\bseq\b|commit|hash|seed|not running/i);
      });

      test("every battle is listed, newest first", async () => {
        await reader.search("");
        await page.click("#more");
        await page.waitForSelector(".battle:nth-child(21)");
        const newest = Math.max(...log.map(({ battle }) => battle));
        const numbers = (await reader.rows()).map((row) => Number(/\d+/.exec(row)));
        expect(numbers).toEqual(Array.from({ length: Math.min(newest, 40) }, (_, index) => newest - index));
      });

      test("a battle is found by nation, title or number, and opens its card", async () => {
        const ford = first(log, "step", ({ start }) => start?.title === "The Ford");
        for (const words of ["strom", "北方", "the FORD", `#${ford.battle}`]) {
          expect(await reader.search(words)).toEqual([expect.stringContaining("The Ford · Ström v 北方")]);
        }
        await page.click(".battle summary");
        expect(await reader.shown(".battle")).toContain(`Proof ${proofCode(ford.hash)}`);
        expect(await reader.search("Atlantis")).toEqual([]);
      });

      test("a battle under a rulebook that was since removed is listed, and opens", async () => {
        const { battle } = first(log, "step", ({ start }) => start?.digest);
        expect((await reader.search(`#${battle}`))[0]).toMatch(/Kest v Yarrow.*wins/);
        await page.click(".battle summary");
        expect(await reader.shown(".battle")).toContain("this server's own rules");
      });

      test("a pasted footer is looked up at once", async () => {
        const code = proofCode(first(log, "step").hash);
        await reader.paste(`Kalranian v1 · Proof: ${code}`);
        expect(await reader.shown("#answer")).toMatch(new RegExp(`${code} is in this log.*your screenshot`, "s"));
      });

      test("a trail too long for its card can be saved whole", async () => {
        await page.evaluate(() => {
          const create = URL.createObjectURL;
          URL.createObjectURL = (blob) => create(Object.assign(window, { saved: blob }).saved);
        });
        const long = first(log, "step", ({ start }) => start?.input.dice === "2000d6");
        await reader.ask(`${long.battle}`);
        expect(await page.$eval("#answer a", (link) => link.href)).toMatch(/^blob:/);
        const trail = await page.evaluate(() => window.saved.text());
        expect(trail.replace(/\D/g, "")).toContain(bodyOf(long).rolls[0].faces.join(""));
      });
    });

    test("gzipped parts pass in any order, and a missing one is named", async () => {
      const parts = await partsOf(log, 12_000);
      expect(await reader.choose(...parts.toReversed())).toContain("The log checks out");
      expect(await reader.choose(...parts.toSpliced(1, 1))).toContain("Part 2 is missing");
    });

    test("a battle reads as its card in Discord did", async () => {
      const { reply, entries } = await oneBattle({ attacker: "Tarn 50k", defender: "Vey 45k" });
      const { text, card } = onPhone(reply);
      const lines = [
        text,
        card.title,
        ...card.sections.flatMap(({ title, lines }) => [title, ...lines]),
        ...card.footer,
      ];
      await reader.choose(jsonLines(entries));
      await reader.ask("1");
      const words = (said) => said.replace(/[<>\s]/g, "");
      expect(words(await reader.text(".message"))).toBe(words(`${lines.map(plainLine).join("")}Working`));
    });

    test("names in Arabic and Hebrew are isolated whole, and keep their places", async () => {
      const [attacker, defender] = ["بني مر", "בית אל"];
      await reader.choose(
        jsonLines((await oneBattle({ attacker: `${attacker}: 50k`, defender: `${defender}: 45k` })).entries),
      );
      await reader.ask("1");
      const places = await page.$$eval(".message > article h3 bdi", (all) =>
        all.map((name) => ({ name: name.textContent, left: name.getBoundingClientRect().left })),
      );
      expect(places.toSorted((a, b) => a.left - b.left).map(({ name }) => name)).toEqual([attacker, defender]);
    });

    test("a dropped forgery fails, and nothing can be looked up in it", async () => {
      const { entries } = await oneBattle({ attacker: "Tarn 50k", defender: "Vey 45k" });
      await reader.choose(jsonLines(entries));
      await reader.ask("1");
      await page.evaluate(
        (text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "forged.jsonl"));
          document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
        },
        jsonLines(forged(entries, entries[1], ({ rolls }) => rolls[0].faces[0]++)),
      );
      expect(await reader.shown("#log")).toMatch(/does not check out\s+Battle #1 \(Tarn v Vey\)/);
      expect([await page.$$("#code:enabled"), await reader.text("#answer")]).toEqual([[], ""]);
    });

    test("Find keeps what typing found, and a slip is offered the name that was meant", async () => {
      const { entries } = await oneBattle({ attacker: "Germany 50k", defender: "Vey 45k", title: "Marne 1914" });
      await reader.choose(jsonLines(entries));
      for (const words of ["1914", "Germny"]) {
        const typed = [await reader.search(words), await reader.text("#count")];
        await page.$eval("#count", (count) => count.replaceChildren());
        await page.click("#asking button");
        expect([await reader.rows(), await reader.text("#count"), await reader.text("#answer")]).toEqual([
          ...typed,
          "",
        ]);
      }
      await page.click("#count button");
      await page.waitForSelector(".battle");
      expect(await reader.rows()).toEqual([expect.stringContaining("Marne 1914")]);
      expect(await reader.ask("7")).toContain("Battle 7 is not in this log");
    });

    test("a rulebook is one tap from its battle's card, whole, with its tables in columns", async () => {
      const rows = Array.from({ length: 300 }, (_, row) => `| ${row + 1} | ${"wide ".repeat(10)}|`);
      const text = `${tiny()}\ntable sayings\n| roll | saying |\n${rows.join("\n")}\n# The last line`;
      const { table, mod } = await tableWith(text);
      await mod.run("battle duel roll", FORCES);
      await add(mod, tiny("Duel", 2));
      const entries = await table.entries();
      await reader.choose(jsonLines(entries));
      await reader.ask("1");
      await page.click("#answer .message > details:last-child > summary");
      expect(await reader.text("#answer")).toContain("Rules: duel, version 1");
      expect(await page.$eval("#answer .verbatim", ({ textContent }) => textContent)).toBe(text);
      const { fontFamily, whiteSpace } = await page.$eval("pre.table", (table) => {
        const { fontFamily, whiteSpace } = getComputedStyle(table);
        return { fontFamily, whiteSpace };
      });
      expect([fontFamily, whiteSpace]).toEqual([expect.stringContaining("monospace"), "pre"]);
      expect(await reader.ask(first(entries, "rulebook").hash)).toContain("# The last line");
    });

    test("a CSV is told apart from an export", async () => {
      expect(await reader.choose("number,winner\n1,Kest\n")).toContain("looks like a CSV");
    });

    test("a log's text is shown as text, and only so much of it", async () => {
      const { entries } = await oneBattle({ attacker: "Tarn 50k", defender: "Vey 45k" });
      const markup = "<img src=x><script>alert(1)</script>";
      const title = markup + "א.".repeat(50_000);
      await reader.choose(jsonLines(forged(entries, entries[1], ({ start }) => Object.assign(start, { title }))));
      expect(await reader.rows()).toEqual([expect.stringContaining(markup)]);
      const answer = await reader.ask("1");
      expect([answer.includes(markup), answer.length < 5000]).toEqual([true, true]);
      expect(await page.$$("main img, main script")).toEqual([]);
    });
  });
}
