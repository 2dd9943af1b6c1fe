import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plainLine } from "../../src/cards/layout/plain.ts";
import { textFile } from "../../src/cards/message.ts";
import { modalOf } from "../../src/discord/components.ts";
import { embedOf } from "../../src/discord/embed.ts";
import { gathered } from "../../src/discord/gather.ts";
import { markdown } from "../../src/discord/markdown.ts";
import { withCommandIds } from "../../src/discord/mentions.ts";
import { payloadOf } from "../../src/discord/payload.ts";
import { checked, embedTexts, messageBody, modalBody } from "../support/discord/limits.ts";
import { hostile } from "./hostile.ts";

const CODE = "3F9A-C21B-77D0-5E1C";
const ROOMY = 2 ** 20;

const bytesOn = ({ content, embeds }) => Buffer.byteLength(content + embeds.flatMap(embedTexts).join(""));

const long = fc.tuple(hostile(10), fc.constantFrom(1, 1, 1, 1, 5, 200)).map(([text, times]) => text.repeat(times));
const line = fc.oneof(
  long,
  long.map((text) => [{ strong: text }, { code: text }]),
);
const ids = (count, from) => Array.from({ length: count }, (_, index) => String(from + BigInt(index)));

const cards = fc.record({
  title: long,
  verdict: hostile(20),
  lead: fc.array(line, { maxLength: 12 }),
  sections: fc.array(fc.record({ title: long, lines: fc.array(line, { maxLength: 6 }), narrow: fc.boolean() }), {
    maxLength: 32,
    size: "max",
  }),
  remark: hostile(20),
});

test("any card fits every limit, keeps its verdict and code, and attaches whatever it cuts", () => {
  fc.assert(
    fc.property(cards, long, ({ title, verdict, lead, sections, remark }, text) => {
      const first = [{ strong: `${verdict} wins` }];
      const card = { title, tone: "neutral", lead: [first, ...lead], sections, footer: [remark, CODE] };
      const { body, files } = payloadOf({ text, card }, ROOMY);
      const [embed] = checked(messageBody, body).embeds;
      expect(embed.description.split("\n")[0]).toBe(markdown(first));
      expect(embed.footer.text).toContain(CODE);
      expect(body.allowed_mentions).toEqual({ parse: [], users: [], roles: [] });

      const written = [embed.description, ...embed.fields.map(({ value }) => value)].join("\n");
      const lines = [...lead, ...sections.flatMap((section) => section.lines)];
      if (lines.some((each) => !written.includes(markdown(each).trim()))) expect(files[0].name).toBe("card.txt");
    }),
    { numRuns: 60 },
  );
});

test("a section too long for one field runs on, and loses nothing", () => {
  const lines = Array.from({ length: 100 }, (_, index) => `Assault ${index} is thrown back`);
  const { embed, whole } = embedOf({ title: "T", tone: "neutral", lead: [], sections: [{ title: "Working", lines }] });
  expect(embed.fields.flatMap(({ value }) => value.split("\n"))).toEqual(lines);
  expect(whole).toBe(true);
});

test("a card in a script of three bytes a letter is cut to the bytes that Discord takes", () => {
  const lines = Array.from({ length: 100 }, () => "戦".repeat(50));
  const card = { title: "戦", tone: "neutral", lead: [], sections: [{ title: "戦", lines }] };
  const { body, files } = payloadOf({ text: "戦".repeat(1000), card }, ROOMY);
  expect(bytesOn(body)).toBeLessThan(10_170);
  expect(String(Buffer.from(files[0].data)).match(/戦{50}/g)).toHaveLength(100);
});

test("so are the cards that share a message", async () => {
  const card = { title: "戦", tone: "neutral", lead: ["戦".repeat(550)] };
  const draw = (message) => payloadOf(message, ROOMY);
  const messages = await gathered(Array(10).fill({ text: "戦".repeat(100), card, gathers: true }), draw);
  expect(messages.flatMap((message) => message.gathered)).toHaveLength(10);
  for (const message of messages) expect(bytesOn(draw(message).body)).toBeLessThan(10_170);
});

test("a command can be tapped if the server has it, and is plain text if not", () => {
  const line = [{ command: "turn show" }, " or ", { command: "map show" }];
  const message = { text: line, card: { title: "T", tone: "neutral", lead: [line] } };
  const { body } = payloadOf(withCommandIds(message, new Map([["turn show", "12"]])), ROOMY);
  expect([body.content, body.embeds[0].description]).toEqual(Array(2).fill("</turn show:12> or /map show"));
  expect(plainLine(line)).toBe("/turn show or /map show");
});

test("a log of megabytes is gzipped though it would fit, and a spreadsheet is not", () => {
  const files = ["log.jsonl", "log.csv"].map((name) => textFile(name, "6".repeat(2 * ROOMY)));
  expect(payloadOf({ files }, 10 * ROOMY).files.map(({ name }) => name)).toEqual(["log.jsonl.gz", "log.csv"]);
});

test("however many are pinged, the text keeps its place", () => {
  const ping = { members: ids(100, 10n ** 19n), roles: ids(100, 11n * 10n ** 18n) };
  const { body } = payloadOf({ text: "Tarn wins", ping }, ROOMY);
  expect(checked(messageBody, body).content).toMatch(/^Tarn wins\n/);
});

test("up to 25 buttons fit Discord's rows, in order", () => {
  for (let count = 1; count <= 25; count++) {
    const buttons = ids(count, 0n).map((id) => ({ id, label: "long ".repeat(30) }));
    const { components } = checked(messageBody, payloadOf({ buttons }, ROOMY).body);
    expect(components.flatMap((row) => row.components.map(({ custom_id }) => custom_id))).toEqual(ids(count, 0n));
  }
});

test("a file over the upload limit is gzipped", () => {
  const [file] = payloadOf({ files: [textFile("trail.txt", "6".repeat(5000))] }, 1000).files;
  expect([file.name, String(gunzipSync(file.data))]).toEqual(["trail.txt.gz", "6".repeat(5000)]);
});

test("a form leaves a value that is too long empty, since cutting could change a number", () => {
  const fields = [{ name: "force", label: "L".repeat(99), value: "1,000,000", max: 5 }];
  const { components } = checked(modalBody, modalOf({ id: "edit:1", title: "T".repeat(99), fields }));
  expect(components[0].component.value).toBeUndefined();
});
