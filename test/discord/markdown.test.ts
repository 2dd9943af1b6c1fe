import { parse } from "discord-markdown-parser";
import fc from "fast-check";
import { expect, test } from "vitest";
import { escaped, markdown } from "../../src/discord/markdown.ts";
import { hostile } from "./hostile.ts";

const shown = (nodes) => nodes.map(({ type, content }) => (type === "text" ? content : `{${type}}`)).join("");

test("escaped text is shown just as it was written", () => {
  fc.assert(fc.property(hostile(12), (text) => void expect(shown(parse(escaped(text), "extended"))).toBe(text)));
});

test("no text can break out of bold", () => {
  fc.assert(
    fc.property(hostile(12), (text) => {
      const [node, ...rest] = parse(markdown([{ strong: `a${text}` }]), "extended");
      expect([node.type, shown(node.content), rest]).toEqual(["strong", `a${text}`, []]);
    }),
  );
});

test.each([
  ["<@1> <@&2> <#3> <:a_b:4> <a:c:5>", "<@1> <@&2> <#3> <:a_b:4> <a:c:5>"],
  ["<:a*b:4> <t:1>", "\\<:a\\*b:4> \\<t:1>"],
  ["# Big", "\\# Big"],
  ["#1 won", "#1 won"],
  ["-# small", "\\-# small"],
  ["1. First", "1\\. First"],
])("%s is written %s", (text, written) => {
  expect(escaped(text)).toBe(written);
});

test("a backtick cannot end a piece of code", () => {
  expect(markdown([{ code: "a`b" }])).toBe("`aˋb`");
});
