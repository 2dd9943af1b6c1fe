import fc from "fast-check";

const PIECES = "* ** _ __ ~~ || ` ``` \\ > # - [x](y) <#x> <@& <t:1> @everyone @here https://a.test 北 𝔘 Tarn 1.".split(
  " ",
);

/** Up to `most` pieces of what Discord would take for formatting, a ping or a link. */
export const hostile = (most) =>
  fc.array(fc.constantFrom(...PIECES, " "), { maxLength: most, size: "max" }).map((pieces) => pieces.join(""));
