import { labelOf } from "../cards/forces.ts";
import { plainLine } from "../cards/layout/plain.ts";
import { cssColour, type Tone } from "../cards/message.ts";
import { workingOf } from "../cards/working.ts";
import { sum } from "../engine/arithmetic.ts";
import { type Played, reportOf } from "../engine/play.ts";
import { type Battle, partiesOf } from "../engine/ruleset.ts";
import { nameOf, SIDES, type Side, troopsOf } from "../engine/sides.ts";
import type { Gauge, Roll } from "../engine/table.ts";
import { counted, grouped } from "../engine/words.ts";
import { DIE, dieFace } from "./dice.ts";
import { caption, isDrawable, standInFor, wrapped } from "./labels.ts";
import { COLOURS, type Drawing, type Lettering, shape, text, WIDTH } from "./svg.ts";

const LEFT = 20;
const RIGHT = WIDTH - LEFT;
const SPAN = RIGHT - LEFT;
const STEPS_SHOWN = 9;
const HANDFULS_SHOWN = 6;
const DICE_A_ROW = 9;
const ALLIES_SHOWN = 4;
const FAINT = { size: 12, fill: COLOURS.faint };

export interface Scene {
  battle: Battle;
  played: Played;
  /** "Battle #12" */
  heading: string;
  title: string | undefined;
  tone: Tone;
  /** Whatever a reader must not miss, such as a void. */
  marks: string[];
  rule: string;
  date: string;
  code: string;
}

/** Draws itself from `top` downward. */
interface Block {
  height: number;
  draw(top: number): string[];
}

/** A battle as one picture to post on a forum: who won, each side's losses, the dice and the proof code. */
export function battlePicture(scene: Scene): Drawing {
  const { battle, played, heading, title, tone, marks } = scene;
  const report = reportOf(battle, played);
  const legible = legibleIn(battle);
  const blocks = [
    { height: 20, draw: () => [shape("rect", { width: WIDTH, height: 5, fill: cssColour(tone) })] },
    paragraph(title ? `${heading} · ${title}` : heading, { size: 13, fill: COLOURS.faint }),
    paragraph(`${tone === "muted" ? "VOID: " : ""}${legible(report.verdict)}`, { size: 21, bold: true }),
    ...marks.map((mark) => paragraph(legible(mark), { size: 12, fill: cssColour("waiting") })),
    ...SIDES.flatMap((side) => sideBlocks(scene, side, legible)),
    ...(report.sections ?? []).flatMap(({ title, lines }) => [
      divider(title),
      ...lines.map((line) => paragraph(legible(line), { size: 12 })),
    ]),
    ...workingBlocks(played, legible),
    gap(8),
    ...workingOf(played.trail).rulings.map((ruling) => paragraph(legible(plainLine(ruling)), { ...FAINT, size: 10 })),
    gap(12),
    proof(scene),
  ];
  let height = 0;
  const parts = blocks.flatMap((block) => {
    height += block.height;
    return block.draw(height - block.height);
  });
  return { height: Math.ceil(height), parts };
}

type Legible = (words: string) => string;

/** Puts a nation's side in place of a name that no font here can draw. */
function legibleIn(battle: Battle): Legible {
  const parties = partiesOf(battle);
  const standIns = SIDES.flatMap((side) =>
    parties[side].map(({ name }, index) => ({ name, standIn: standInFor(side, index, parties[side].length) })),
  )
    .filter(({ name }) => !isDrawable(name))
    .sort((a, b) => b.name.length - a.name.length);
  return (words) => standIns.reduce((written, { name, standIn }) => written.replaceAll(name, standIn), words);
}

function sideBlocks({ battle, played }: Scene, side: Side, legible: Legible): Block[] {
  const allies = partiesOf(battle)[side];
  const [first] = allies;
  if (!first) return [];
  const report = reportOf(battle, played);
  const losses = played.outcome?.losses?.[side];
  const troops = troopsOf(allies);
  const gauge = report.gauges?.[side] ?? (losses && { had: troops, left: troops - sum(losses), unit: "" });
  const name = legible(allies.length > 1 ? nameOf(allies) : labelOf(first));
  const role = `${played.outcome?.winner === side ? "WINNER · " : ""}${side.toUpperCase()}`;
  const size = first.troops === undefined ? "" : grouped(troops);
  const shares = allies.slice(0, allies.length > 1 ? ALLIES_SHOWN : 0).map((ally, index) => {
    const lost = losses ? ` lost ${grouped(losses[index] ?? 0)} of` : "";
    return `${labelOf(ally)}${lost} ${grouped(ally.troops ?? 0)}`;
  });
  const lines = [
    ...shares,
    ...(allies.length > ALLIES_SHOWN ? [`and ${allies.length - ALLIES_SHOWN} more`] : []),
    ...(report.losses?.[side] ?? []),
    ...(report.sides?.[side] ?? []),
  ];
  const nameRow: Block = {
    height: 52,
    draw: (top) => [
      text(role, LEFT, top + 26, { size: 10, fill: COLOURS[side], bold: true }),
      text(caption(name, 16, SPAN - 12 - size.length * 8), LEFT, top + 45, { size: 16, bold: true }),
      text(size, RIGHT, top + 45, { size: 13, fill: COLOURS.faint, anchor: "end" }),
    ],
  };
  return [nameRow, ...(gauge ? [lossBar(gauge, side)] : []), ...lines.map((line) => paragraph(legible(line), FAINT))];
}

/** What is left in the side's colour, and what was lost as its shadow. */
function lossBar({ had, left, unit }: Gauge, side: Side): Block {
  const bar = { x: LEFT, height: 12, rx: 4, fill: COLOURS[side] };
  const width = left > 0 ? Math.max(3, (SPAN * left) / had) : 0;
  return {
    height: 34,
    draw: (top) => [
      shape("rect", { ...bar, y: top, width: SPAN, opacity: 0.22 }),
      shape("rect", { ...bar, y: top, width }),
      text(`${grouped(left)} ${unit && `${unit} `}left`, LEFT, top + 29, { size: 13 }),
      text(`${grouped(had - left)} ${unit && `${unit} `}lost`, RIGHT, top + 29, { size: 13, anchor: "end" }),
    ],
  };
}

/** The end of the trail. */
function workingBlocks({ trail, written }: Played, legible: Legible): Block[] {
  const steps = trail.filter((line) => line.type === "roll" || (line.type === "note" && !line.basis));
  const handfuls = steps.some((line) => line.type === "roll" && line.bulk);
  const shown = steps.slice(handfuls ? -HANDFULS_SHOWN : -STEPS_SHOWN);
  if (shown.length === 0) return [];
  const among = written ? "steps" : `of ${counted(steps.length, "step")}`;
  const title = shown.length < steps.length ? `The last ${shown.length} ${among}` : "Working";
  return [
    divider(title),
    ...shown.flatMap((line) => [
      ...(line.type === "roll" ? rollBlocks(line, legible(line.text)) : noteBlocks(legible(line.text))),
      gap(4),
    ]),
  ];
}

/** The first line of a note that has several is its heading. */
function noteBlocks(note: string): Block[] {
  const rows = note.split("\n");
  return rows.map((row, index) => paragraph(row, index === 0 && rows.length > 1 ? { size: 12, bold: true } : FAINT));
}

/** A die or two stand beside what they needed, and a handful under it. */
function rollBlocks({ sides, faces }: Roll, reads: string): Block[] {
  const shown = faces.slice(0, faces.length > DICE_A_ROW ? DICE_A_ROW - 1 : DICE_A_ROW);
  const xOf = (index: number): number => LEFT + index * (DIE + 6);
  const dice = (top: number): string[] => shown.flatMap((face, index) => dieFace(sides, face, xOf(index), top + 4));
  const label = `${faces.length > 1 ? grouped(faces.length) : ""}d${sides}${reads && ` · ${reads}`}`;
  const more = faces.length - shown.length;
  if (shown.length > 2) {
    const rest = (top: number): string =>
      more > 0 ? text(`+${grouped(more)}`, RIGHT, top + 23, { size: 10, fill: COLOURS.faint, anchor: "end" }) : "";
    return [paragraph(label, { size: 12 }), { height: DIE + 8, draw: (top) => [...dice(top), rest(top)] }];
  }
  const words = paragraph(label, { size: 13 }, xOf(shown.length) + 4);
  const height = Math.max(DIE + 8, words.height + 2);
  return [{ height, draw: (top) => [...dice(top), ...words.draw(top + (height - words.height) / 2)] }];
}

function proof({ code, rule, date }: Scene): Block {
  return {
    height: 80,
    draw: (top) => [
      shape("rect", { y: top, width: WIDTH, height: 81, fill: COLOURS.well }),
      text(`Proof ${code}`, LEFT, top + 28, { size: 17, bold: true }),
      text(caption(rule, 11, SPAN), LEFT, top + 48, { ...FAINT, size: 11 }),
      text(`${date} · Check the code with Umpire's /verify`, LEFT, top + 64, { ...FAINT, size: 11 }),
    ],
  };
}

function paragraph(words: string, lettering: Lettering & { size: number }, left = LEFT): Block {
  const row = lettering.size * 1.4;
  const rows = wrapped(words, lettering.size, RIGHT - left);
  return {
    height: rows.length * row,
    draw: (top) => rows.map((line, index) => text(line, left, top + index * row + lettering.size * 1.06, lettering)),
  };
}

function divider(title: string): Block {
  return {
    height: 40,
    draw: (top) => [
      shape("path", { d: `M${LEFT} ${top + 14}H${RIGHT}`, stroke: COLOURS.grid }),
      text(caption(title.toUpperCase(), 10, SPAN), LEFT, top + 33, { size: 10, fill: COLOURS.faint, bold: true }),
    ],
  };
}

function gap(height: number): Block {
  return { height, draw: () => [] };
}
