import { oneLine } from "../../engine/words.ts";

const BLOCK_TAG = /\[\/?(?:\*|list|table|tr|hr|br|quote|box|spoiler|pre|code|align|center|h\d)(?:=[^[\]]*)?\]/gi;
const CELL_TAG = /\[\/?t[dh]\]/gi;
const INLINE_TAG = /\[\/?(?:b|i|u|sub|sup|url|size|colou?r|background-block|font|nation|region)(?:=[^[\]]*)?\]/gi;
const EMOJI =
  /<a?:\w+:\d+>|(?<![^\s]):\w{2,32}:(?!\w)|\d\ufe0f?\u20e3|[\p{Extended_Pictographic}\p{RI}]|\p{EMod}|\ufe0f|\u20e3/gu;

export const STRUCK_OUT: RegExp = /~~[^~\n]+~~|\[(?:s|strike)\][^[]*\[\/(?:s|strike)\]/gi;

/** Stands where something was taken out, until it is known whether digits would close up across the gap. */
const GAP = "\0";

/** In order: each may rely on those before it. */
const CLEANING: readonly (readonly [RegExp, string])[] = [
  [STRUCK_OUT, GAP],
  [BLOCK_TAG, "\n"],
  [CELL_TAG, " | "],
  [INLINE_TAG, ""],
  [/\[([^[\]]*)\]\(https?:[^\s()[\]]*\)/g, "$1"],
  [/https?:\/\/\S+|<(?:@&|#|t:)[\w:]+>|<\/[^<>:]{1,100}:\d+>|@(?:everyone|here)\b/g, GAP],
  [EMOJI, GAP],
  [new RegExp(String.raw`(?<=\p{Nd}) ?${GAP}[${GAP} ]*(?=\p{Nd})`, "gu"), " ~ "],
  [new RegExp(GAP, "g"), " "],
  [/(?<![\p{L}\p{M}])\u200d|[\u{e0020}-\u{e007f}]/gu, ""],
  [/```(?:\w+$)?|[•◦▪●‣·]|[-=_─━═]{3,}/gm, "\n"],
  [/[*`\\"“”«»]|\|\||(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, ""],
  [/(?<!\S)(?:>{1,3}|#{1,3}|-#)(?= )/g, "\n"],
  [/(?<!\S)[:;]-?[()DP](?!\S)|(?<!\S)<3(?!\S)/g, " "],
];

/** The notice without BBCode, markdown, emoji or list markers. Mentions of users stay. */
export function plainText(notice: string): string {
  let text = tidyLines(notice);
  for (const [pattern, replacement] of CLEANING) text = text.replace(pattern, replacement);
  return tidyLines(text).replace(/^\d{1,2}[.)] /gm, "");
}

/** Thin spaces stay, because between digits they say that the digits are one number. */
function tidyLines(text: string): string {
  return text
    .split(/[\r\n\u2028\u2029]+/)
    .map((line) => line.replaceAll("\t", " | ").split(/(?<=\p{Nd})[\u00a0\u2009\u202f](?=\p{Nd})/u))
    .map((parts) => parts.map(oneLine).join("\u202f"))
    .filter(Boolean)
    .join("\n");
}
